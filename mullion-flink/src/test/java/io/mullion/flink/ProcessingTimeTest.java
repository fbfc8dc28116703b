package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.ProcessingTimeSessionWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.flink.Functions.Show;
import io.mullion.windows.TimeWindow;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Cluster.class)
class ProcessingTimeTest {
    private static DataStream<String> sums(
            KeyedStream<Event, String> keyed, WindowAssigner<Object, TimeWindow> assigner) {
        return Mullion.on(keyed).window(assigner).aggregate(Aggregates.sumLong(Event::value), new Show<>());
    }

    /** Adds 1 at time 5, and 2 at a later time, before any timer has run. */
    private static List<Object> withElementBeforeTimers(WindowAssigner<Object, TimeWindow> assigner, long time)
            throws Exception {
        try (Harness harness = new Harness("hashmap", keyed -> sums(keyed, assigner)).open()) {
            harness.flink.setProcessingTime(5);
            harness.element("a", 0, 1);
            // The clock leaps first, and this is then the earliest of the callbacks that are due.
            var unused = harness.flink
                    .getProcessingTimeService()
                    .registerTimer(Long.MIN_VALUE, due -> harness.element("a", 0, 2));
            harness.flink.setProcessingTime(time);
            harness.flink.setProcessingTime(100);
            return harness.results();
        }
    }

    @Test
    void anElementInTheLastMillisecondJoinsItsWindow() throws Exception {
        assertThat(withElementBeforeTimers(TumblingProcessingTimeWindows.of(ofMillis(10)), 9))
                .containsExactly("a 0..10 [3]");
        assertThat(withElementBeforeTimers(SlidingProcessingTimeWindows.of(ofMillis(10), ofMillis(5)), 9))
                .containsExactly("a 0..10 [3]", "a 5..15 [3]");
        assertThat(withElementBeforeTimers(ProcessingTimeSessionWindows.withGap(ofMillis(5)), 9))
                .containsExactly("a 5..14 [3]");
    }

    @Test
    void anElementMayComeBeforeAnOverdueTimer() throws Exception {
        assertThat(withElementBeforeTimers(TumblingProcessingTimeWindows.of(ofMillis(10)), 12))
                .containsExactly("a 0..10 [1]", "a 10..20 [2]");
        assertThat(withElementBeforeTimers(SlidingProcessingTimeWindows.of(ofMillis(10), ofMillis(5)), 12))
                .containsExactly("a 0..10 [1]", "a 5..15 [3]", "a 10..20 [2]");
        assertThat(withElementBeforeTimers(ProcessingTimeSessionWindows.withGap(ofMillis(5)), 12))
                .containsExactly("a 5..10 [1]", "a 12..17 [2]");
    }

    @Test
    void onTheWallClockEachWindowFiresOnceWithAllItsElements() throws Exception {
        int elements = 20_000;
        Script script = new Script().haltAt(elements);
        for (int i = 0; i < elements; i++) {
            script.element("k" + i % 2, 0, 1);
        }
        var env = new StreamExecutionEnvironment(Cluster.config("hashmap", 1));
        var keyed = script.keyed(env);
        Results.gather(Map.of(
                "tumbling", sums(keyed, TumblingProcessingTimeWindows.of(ofMillis(2))),
                "sliding", sums(keyed, SlidingProcessingTimeWindows.of(ofMillis(6), ofMillis(2))),
                "sessions", sums(keyed, ProcessingTimeSessionWindows.withGap(ofMillis(1)))));
        Map<String, Integer> totals = Map.of("tumbling", elements, "sliding", 3 * elements, "sessions", elements);

        JobID job = Cluster.start(env, null);
        Cluster.await(job, () -> totals.keySet().stream().allMatch(name -> total(name) >= totals.get(name)));
        Cluster.cancel(job);

        totals.forEach((name, total) -> {
            assertThat(total(name)).as(name).isEqualTo(total);
            assertThat(Results.of(name))
                    .extracting(line -> line.substring(0, line.indexOf('[')))
                    .doesNotHaveDuplicates();
        });
    }

    private static int total(String name) {
        return Results.of(name).stream()
                .mapToInt(line -> Integer.parseInt(line, line.indexOf('[') + 1, line.length() - 1, 10))
                .sum();
    }
}
