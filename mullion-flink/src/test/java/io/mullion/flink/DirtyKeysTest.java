package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.flink.Functions.Sum;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changed keys are written to Flink's state before a checkpoint comes, and that changes no result. */
class DirtyKeysTest {
    private static DataStream<Long> tumbling(KeyedStream<Event, String> keyed) {
        return Mullion.on(keyed)
                .window(TumblingEventTimeWindows.of(ofMillis(10)))
                .aggregate(new Sum());
    }

    private static DataStream<Long> sliding(KeyedStream<Event, String> keyed) {
        return Mullion.on(keyed)
                .window(SlidingEventTimeWindows.of(ofMillis(20), ofMillis(10)))
                .aggregate(Mullion.combinable(new Sum()));
    }

    private static Harness checkpointedEvery(Duration interval, String backend, Harness.Windows windows)
            throws Exception {
        Harness harness = new Harness(backend, windows);
        if (!interval.isZero()) {
            harness.flink
                    .getEnvironment()
                    .getJobConfiguration()
                    .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, interval);
        }
        return harness;
    }

    private static void addToEach(Harness harness, int keys) throws Exception {
        for (int key = 0; key < keys; key++) {
            harness.element("key-" + key, 1, key);
        }
    }

    /** A key that has been written is an entry of Flink's state. */
    @ParameterizedTest
    @CsvSource({"PT1M, 30000, 20000", "PT1M, 10000, 0", "PT0S, 30000, 0"})
    void manyKeysAreWrittenEarlyOnlyWhenACheckpointIsNear(Duration interval, int keys, int early) throws Exception {
        OperatorSubtaskState state;
        try (Harness harness =
                checkpointedEvery(interval, "hashmap", DirtyKeysTest::tumbling).open()) {
            addToEach(harness, keys);
            harness.flink.setProcessingTime(50_000);
            addToEach(harness, keys);
            assertThat(harness.flink.numKeyedStateEntries()).isZero();

            harness.flink.setProcessingTime(55_000);
            for (int i = 0; i < 100; i++) {
                harness.element("key-" + (keys - 1), 1, 0);
            }
            assertThat(harness.flink.numKeyedStateEntries()).isEqualTo(early);

            addToEach(harness, keys);
            state = harness.snapshot();
            int stored = harness.flink.numKeyedStateEntries();
            for (int key = 0; key < keys; key++) {
                harness.element("later-" + key, 1, 1);
            }
            assertThat(harness.flink.numKeyedStateEntries())
                    .as("the next is far off")
                    .isEqualTo(stored);
        }
        try (Harness harness =
                checkpointedEvery(interval, "hashmap", DirtyKeysTest::tumbling).restore(state)) {
            assertThat(harness.watermark(9).results().stream().sorted().toList())
                    .isEqualTo(
                            LongStream.range(0, keys).mapToObj(key -> 3 * key).toList());
        }
    }

    /** The other tests put the interval into the job's configuration themselves. */
    @Test
    void flinkPutsItsCheckpointSettingsWhereTheOperatorLooks() {
        StreamExecutionEnvironment env = Harness.keyed().map(Event::key).getExecutionEnvironment();
        env.enableCheckpointing(7_000).getCheckpointConfig().setMinPauseBetweenCheckpoints(9_000);

        var job = env.getStreamGraph().getJobGraph().getJobConfiguration();
        assertThat(job.get(CheckpointingOptions.CHECKPOINTING_INTERVAL)).isEqualTo(Duration.ofSeconds(7));
        assertThat(job.get(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS)).isEqualTo(Duration.ofSeconds(9));
    }

    /**
     * With so short an interval a checkpoint is always near. There are more keys than may be dirty, so keys are written
     * early among elements and timers, and then change again, become empty and come back.
     */
    @ParameterizedTest
    @CsvSource({"hashmap, 20000", "rocksdb, 4000"})
    void keysThatAreWrittenEarlyGiveTheSumsOfBruteForce(String backend, int keys) throws Exception {
        Duration interval = ofMillis(100);
        var random = new SplittableRandom(keys);
        Map<String, Long> sums = new HashMap<>();
        List<Object> results = new ArrayList<>();
        OperatorSubtaskState state = null;
        for (long time = 0; time < 60; ) {
            try (Harness fresh = checkpointedEvery(interval, backend, DirtyKeysTest::sliding)) {
                Harness harness = state == null ? fresh.open() : fresh.restore(state);
                for (long end = time + 30; time < end; time += 10) {
                    for (int i = 0; i < keys; i++) {
                        String key = "key-" + random.nextInt(keys);
                        long value = random.nextLong(1L << 40);
                        harness.element(key, time, value);
                        sums.merge(key + " from " + time, value, Long::sum);
                        sums.merge(key + " from " + (time - 10), value, Long::sum);
                    }
                    results.addAll(harness.watermark(time + 9).results());
                }
                if (state == null && backend.equals("hashmap")) {
                    assertThat(harness.flink.numKeyedStateEntries())
                            .as("keys written early")
                            .isPositive();
                }
                state = harness.snapshot();
            }
        }
        try (Harness harness =
                checkpointedEvery(interval, backend, DirtyKeysTest::sliding).restore(state)) {
            results.addAll(harness.watermark(Long.MAX_VALUE).results());
        }
        assertThat(results.stream().sorted().toList())
                .isEqualTo(sums.values().stream().sorted().toList());
    }
}
