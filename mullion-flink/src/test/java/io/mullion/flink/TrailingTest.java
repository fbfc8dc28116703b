package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TrailingWindows;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Trailing windows in whole jobs. The conformance module holds one subtask against brute force. */
@ExtendWith(Cluster.class)
class TrailingTest {
    private static final TrailingWindows TIMED = TrailingWindows.of(ofMillis(5), ofMillis(100));

    private static DataStream<String> sums(KeyedStream<Event, String> keyed, TrailingWindows windows) {
        return Mullion.on(keyed)
                .trailing(windows)
                .aggregate(
                        Aggregates.sumLong(Event::value),
                        result -> result.element().key() + result.timestamp() + " " + result.values())
                .uid(windows.toString());
    }

    private static StreamExecutionEnvironment job(StreamExecutionEnvironment env, Script script) {
        var keyed = script.keyed(env);
        Results.gather(Map.of(
                "timed", sums(keyed, TIMED),
                "immediate", sums(keyed, TIMED.immediate(ofMillis(30))),
                "counted", sums(keyed, TrailingWindows.ofElements(2).withExpiry(ofMillis(20)))));
        return env;
    }

    private static StreamExecutionEnvironment streaming(int parallelism) {
        return new StreamExecutionEnvironment(Cluster.config("hashmap", parallelism));
    }

    @Test
    void aRescaledJobGivesWhatAnUnbrokenOneDoes(@TempDir Path folder) throws Exception {
        Cluster.run(job(streaming(1), Script.random(1000)), null);
        List<String> unbroken = Results.all();
        assertThat(Results.of("immediate")).hasSize(1000);

        String two =
                Cluster.save(Cluster.start(job(streaming(2), Script.random(1000).haltAt(400)), null), folder);
        Cluster.run(job(streaming(3), Script.random(1000)), two);

        assertThat(Results.all()).isEqualTo(unbroken);
    }

    /** The source resumes at its sixth step. Never write the savepoint of a released version again. */
    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void aStoredSavepointResumes(String backend) throws Exception {
        Script script = new Script();
        for (int step = 0; step < 5; step++) {
            script.watermark(0);
        }
        script.element("a", 23, 16).element("b", 15, 32);
        String savepoint =
                getClass().getResource("/savepoints/2-trailing").toURI().toString();

        Cluster.run(job(new StreamExecutionEnvironment(Cluster.config(backend, 1)), script), savepoint);

        assertThat(List.of(Results.of("timed"), Results.of("immediate")))
                .containsOnly(
                        List.of("a1 [1, 1]", "a20 [4, 7]", "a23 [20, 23]", "a4 [3, 3]", "b15 [32, 40]", "b2 [8, 8]"));
        assertThat(Results.of("counted"))
                .containsExactly("a1 [1]", "a20 [6]", "a23 [20]", "a4 [3]", "b15 [40]", "b2 [8]");
    }

    /** Writes that savepoint into the folder that {@code -Dfixture} names. One element still waits for the watermark. */
    @Test
    @EnabledIfSystemProperty(named = "fixture", matches = ".+")
    void write(@TempDir Path folder) throws Exception {
        Script script = new Script()
                .element("a", 1, 1)
                .element("a", 4, 2)
                .element("b", 2, 8)
                .element("a", 20, 4)
                .watermark(9)
                .haltAt(5);
        FixtureTest.writeFixture(job(streaming(1), script), folder);
    }

    @Test
    void inBatchModeEachKeyIsAnsweredInOrderOfTime() throws Exception {
        Script script = new Script()
                .element("a", 30, 4)
                .element("b", 2, 8)
                .watermark(100)
                .element("a", 4, 2)
                .element("a", 1, 1);

        Cluster.run(job(streaming(1).setRuntimeMode(RuntimeExecutionMode.BATCH), script), null);

        assertThat(List.of(Results.of("timed"), Results.of("immediate")))
                .containsOnly(List.of("a1 [1, 1]", "a30 [4, 7]", "a4 [3, 3]", "b2 [8, 8]"));
        assertThat(Results.of("counted")).containsExactly("a1 [1]", "a30 [4]", "a4 [3]", "b2 [8]");
    }

    @Test
    void theMapMayChangeTheElement() throws Exception {
        var sums = Mullion.on(streaming(1).fromData(Tuple2.of("a", 0L)).keyBy(pair -> pair.f0))
                .trailing(TrailingWindows.ofElements(2))
                .aggregate(Aggregates.sumLong((Tuple2<String, Long> pair) -> pair.f1), result -> {
                    result.element().f1 = result.value();
                    return result.element();
                })
                .returns(Types.TUPLE(Types.STRING, Types.LONG));

        try (Harness harness = new Harness("hashmap", sums, 0, 1, getClass().getClassLoader()).open()) {
            for (int time = 1; time <= 3; time++) {
                harness.element(Tuple2.of("a", 1L), time);
            }

            assertThat(harness.watermark(3).results())
                    .containsExactly(Tuple2.of("a", 1L), Tuple2.of("a", 2L), Tuple2.of("a", 2L));
        }
    }

    @Test
    void kryoCanSendTheValues() throws Exception {
        var env = streaming(1);
        var values = Mullion.on(
                        new Script().element("a", 1, 1).element("a", 9, 2).keyed(env))
                .trailing(TIMED)
                .aggregate(Aggregates.sumLong(Event::value), result -> (Object) result.values())
                .returns(Types.GENERIC(Object.class));
        Results.gather(Map.of("values", values.rebalance()));

        Cluster.run(env, null);

        assertThat(Results.of("values")).containsExactly("[1, 1]", "[2, 3]");
    }
}
