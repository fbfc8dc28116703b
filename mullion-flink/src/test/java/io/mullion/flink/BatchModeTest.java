package io.mullion.flink;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.flink.FlinksWindows.Kind;
import io.mullion.flink.Functions.Show;
import io.mullion.flink.Functions.Sum;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import io.mullion.triggers.ContinuousProcessingTimeTrigger;
import io.mullion.triggers.WindowEndTrigger;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Cluster.class)
class BatchModeTest {
    private static StreamExecutionEnvironment batch() {
        return new StreamExecutionEnvironment(Cluster.config("hashmap", 1)).setRuntimeMode(RuntimeExecutionMode.BATCH);
    }

    @Test
    void theResultsAreFlinks() throws Exception {
        var env = batch();
        var keyed = Script.random(500).keyed(env);
        Map<String, DataStream<?>> streams = new TreeMap<>();
        for (Kind kind : Kind.values()) {
            streams.put("flink " + kind, FlinksWindows.of(kind, keyed));
            streams.put("mullion " + kind, MullionsWindows.of(kind, keyed, 1));
        }
        Results.gather(streams);
        Cluster.run(env, null);

        for (Kind kind : Kind.values()) {
            assertThat(Results.of("mullion " + kind))
                    .as("%s", kind)
                    .isNotEmpty()
                    .isEqualTo(Results.of("flink " + kind));
        }
    }

    @Test
    void theClockFiresNoWindowEarly() throws Exception {
        var env = batch();
        var keyed = Mullion.on(Script.random(5_000).keyed(env));
        var sliding = SlidingEventTimeWindows.of(ofMillis(1_400), ofMillis(700));
        var early = WindowEndTrigger.inEventTime().withEarlyFiringsByClock(ofMillis(1));
        Results.gather(Map.of(
                "usual", keyed.window(sliding).aggregate(new Sum(), new Show<>()),
                "early", keyed.window(sliding).trigger(early).aggregate(new Sum(), new Show<>())));
        Cluster.run(env, null);

        assertThat(Results.of("early")).isNotEmpty().isEqualTo(Results.of("usual"));
    }

    @Test
    void timersRunWhenTheKeyEndsAndSetNoMore() throws Exception {
        var env = batch();
        var keyed = Mullion.on(new Script()
                .element("a", 1, 1)
                .element("b", 2, 2)
                .element("a", 30, 4)
                .keyed(env));
        // These windows have no edge for centuries.
        var sliding = SlidingProcessingTimeWindows.of(ofDays(200_000), ofDays(100_000));
        var ticks = ContinuousProcessingTimeTrigger.of(ofMillis(10));
        Results.gather(Map.of(
                "clock", keyed.window(sliding).aggregate(new Sum()),
                "clock ticks", keyed.window(sliding).trigger(ticks).aggregate(new Sum()),
                "global clock ticks",
                        keyed.window(GlobalWindows.create()).trigger(ticks).aggregate(new Sum()),
                "global ticks",
                        keyed.window(GlobalWindows.create())
                                .trigger(ContinuousEventTimeTrigger.of(ofMillis(10)))
                                .aggregate(new Sum()),
                "end",
                        keyed.window(GlobalWindows.createWithEndOfStreamTrigger())
                                .process(new Show<>())));
        Cluster.run(env, null);

        assertThat(Results.of("clock")).containsExactly("2", "2", "5", "5");
        assertThat(Results.of("clock ticks")).containsExactly("2", "2", "2", "2", "5", "5", "5", "5");
        assertThat(List.of(Results.of("global clock ticks"), Results.of("global ticks")))
                .containsOnly(List.of("2", "5"));
        assertThat(Results.of("end")).containsExactly("a all [1, 4]", "b all [2]");
    }

    @Test
    void fillingFlushingAndExpiryEndWithTheKey() throws Exception {
        var env = batch();
        var keyed = Mullion.on(new Script()
                .element("a", 1, 1)
                .element("b", 2, 2)
                .element("a", 30, 4)
                .keyed(env));
        Results.gather(Map.of(
                "filled",
                keyed.window(TumblingEventTimeWindows.of(ofMillis(10)))
                        .fillEmptyWindows()
                        .aggregate(new Sum()),
                "filled by the clock",
                keyed.window(TumblingProcessingTimeWindows.of(ofDays(100_000)))
                        .fillEmptyWindows()
                        .aggregate(new Sum()),
                "flushed",
                keyed.countWindow(3).flushUnfinished().aggregate(new Sum()),
                "expired",
                keyed.countWindow(3).flushUnfinished().expireAfter(ofMillis(20)).aggregate(new Sum())));
        Cluster.run(env, null);
        assertThat(Results.of("filled")).containsExactly("0", "0", "1", "2", "4");
        assertThat(List.of(Results.of("filled by the clock"), Results.of("flushed")))
                .containsOnly(List.of("2", "5"));
        assertThat(Results.of("expired")).containsExactly("1", "2", "4");
    }
}
