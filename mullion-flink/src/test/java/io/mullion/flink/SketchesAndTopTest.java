package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.functions.AggregateFunction;
import io.mullion.sketches.Sketches;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SketchesAndTopTest {
    /** Gives the values 1 to {@code count} to two slices of one window, with a restore halfway. */
    private static Object resultOf(String backend, AggregateFunction<Event, ?, ?> function, int count)
            throws Exception {
        Harness.Windows windows = keyed -> Mullion.on(keyed)
                .window(SlidingEventTimeWindows.of(ofMillis(20), ofMillis(10)))
                .aggregate(function);
        try (Harness before = new Harness(backend, windows).open();
                Harness after = new Harness(backend, windows)) {
            for (int value = 1; value <= count; value++) {
                (value <= count / 2 ? before : after).element("a", value % 20, value);
                if (value == count / 2) {
                    after.restore(before.snapshot());
                }
            }
            return after.watermark(19).results().get(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void sketchesSurviveARestoreWithNoHint(String backend) throws Exception {
        assertThat(resultOf(backend, Sketches.distinct(event -> "u" + event.value() % 7), 100))
                .isEqualTo(7L);
        assertThat(resultOf(backend, Sketches.median(Event::value), 100)).isEqualTo(50.5);
        assertThat(resultOf(
                        backend,
                        Aggregates.all(Sketches.exactDistinctLong(Event::value), Sketches.exactMedian(Event::value)),
                        5000))
                .isEqualTo(List.of(5000L, 2500.5));
        var both = (List<?>) resultOf(
                backend, Aggregates.all(Sketches.distinctLong(Event::value), Sketches.median(Event::value)), 5000);
        assertThat((Long) both.get(0)).isCloseTo(5000, within(100L));
        assertThat((Double) both.get(1)).isCloseTo(2500.5, within(25.0));
    }

    @Test
    void theTopOfEachWindowSurvivesARestore() throws Exception {
        Harness.Windows top = totals -> Mullion.on(totals)
                .window(TumblingEventTimeWindows.of(ofMillis(10)))
                .aggregate(Aggregates.top(2, new ByValue()), new Flatten());
        try (Harness before = new Harness("rocksdb", top).open();
                Harness after = new Harness("rocksdb", top)) {
            for (long value : new long[] {3, 9, 1, 4, 2, 5}) {
                before.element("a", 9, value);
            }
            after.restore(before.snapshot()).element("a", 9, 7).watermark(9);
            assertThat(after.results()).containsExactly(new Event("a", 9, 9), new Event("a", 9, 7));
        }
    }

    private static final class ByValue implements Comparator<Event>, Serializable {
        @Override
        public int compare(Event a, Event b) {
            return Long.compare(a.value(), b.value());
        }
    }

    private static final class Flatten implements WindowFunction<List<Event>, Event, String, TimeWindow> {
        @Override
        public void apply(String key, TimeWindow window, Iterable<List<Event>> top, Collector<Event> out) {
            top.iterator().next().forEach(out::collect);
        }
    }
}
