package io.mullion.flink;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.flink.FlinksWindows.Kind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job that is rescaled or fails gives what Flink's own windows give in a job that is left alone. */
@ExtendWith(Cluster.class)
class RecoveryTest {
    private static final int ELEMENTS = 1000;
    private static final long LARGE_CACHE = 1 << 20;

    private static List<String> expected;

    @TempDir
    Path folder;

    @BeforeAll
    static void runFlinksWindows() throws Exception {
        var env = new StreamExecutionEnvironment(Cluster.config("hashmap", 1));
        var keyed = Script.random(ELEMENTS).keyed(env);
        Map<String, DataStream<?>> streams = new TreeMap<>();
        for (Kind kind : Kind.values()) {
            streams.put(kind.name(), FlinksWindows.of(kind, keyed));
        }
        Results.gather(streams);
        Cluster.run(env, null);
        expected = Results.all();
        assertThat(Kind.values())
                .allSatisfy(kind -> assertThat(Results.of(kind.name())).hasSizeGreaterThan(100));
    }

    private static StreamExecutionEnvironment job(Configuration config, Script script, long cache, boolean fails) {
        var env = new StreamExecutionEnvironment(config);
        var keyed = script.keyed(env);
        Map<String, DataStream<?>> streams = new TreeMap<>();
        for (Kind kind : Kind.values()) {
            var results = MullionsWindows.of(kind, keyed, cache).uid(kind.name());
            streams.put(kind.name(), fails ? results.map(new FailOnce()) : results);
        }
        Results.gather(streams);
        return env;
    }

    private void rescale(String first, String second, String third) throws Exception {
        // Each job resumes with a late element, before its first watermark.
        var two = job(Cluster.config(first, 2), Script.random(ELEMENTS).haltAt(400), LARGE_CACHE, false);
        String savepoint = Cluster.save(Cluster.start(two, null), folder);

        var three = job(Cluster.config(second, 3), Script.random(ELEMENTS).haltAt(800), LARGE_CACHE, false);
        String later = Cluster.save(Cluster.start(three, savepoint), folder);
        for (String from : List.of(savepoint, later)) {
            Cluster.run(job(Cluster.config(third, 1), Script.random(ELEMENTS), LARGE_CACHE, false), from);
            assertThat(Results.all()).isEqualTo(expected);
        }
    }

    @Test
    void aSavepointOfTwoSubtasksResumesWithThreeAndWithOne() throws Exception {
        rescale("hashmap", "hashmap", "hashmap");
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"rocksdb, hashmap, rocksdb", "hashmap, rocksdb, hashmap"})
    void aSavepointResumesOnTheOtherBackEnd(String first, String second, String third) throws Exception {
        rescale(first, second, third);
    }

    @Test
    void aFailedTaskResumes() throws Exception {
        failAndResume("hashmap", false, false, LARGE_CACHE, false);
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({
        "hashmap, true, true, 1, false",
        "rocksdb, false, true, 1, true",
        "rocksdb, true, false, 1000000, true",
        "rocksdb, true, false, 2000, false"
    })
    void failAndResume(String backend, boolean unaligned, boolean objectReuse, long cache, boolean incremental)
            throws Exception {
        Configuration config = Cluster.config(backend, 2)
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofMillis(20))
                .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, folder.toUri().toString())
                .set(CheckpointingOptions.ENABLE_UNALIGNED, unaligned)
                .set(CheckpointingOptions.INCREMENTAL_CHECKPOINTS, incremental)
                .set(PipelineOptions.OBJECT_REUSE, objectReuse)
                .set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay")
                .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, 1)
                .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_DELAY, Duration.ZERO);
        FailOnce.FAILED.set(false);
        Cluster.run(job(config, Script.random(ELEMENTS, 150), cache, true), null);

        assertThat(FailOnce.FAILED).isTrue();
        assertThat(Results.all()).isEqualTo(expected);
    }

    /** Fails in the middle of a firing, once two checkpoints are complete. */
    private static final class FailOnce implements MapFunction<String, String>, CheckpointListener {
        static final AtomicBoolean FAILED = new AtomicBoolean();

        private int checkpoints;

        @Override
        public void notifyCheckpointComplete(long id) {
            checkpoints++;
        }

        @Override
        public String map(String result) {
            if (checkpoints >= 2 && FAILED.compareAndSet(false, true)) {
                throw new IllegalStateException("The planned failure");
            }
            return result;
        }
    }
}
