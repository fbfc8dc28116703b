package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.flink.Functions.Show;
import io.mullion.flink.Functions.Sum;
import io.mullion.functions.AggregateFunction;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every release, on every Flink, must open {@code savepoints/1} and {@code 2}. Never write a released one again. */
@ExtendWith(Cluster.class)
class FixtureTest {
    private static Script beforeSavepoint() {
        return new Script()
                .element("a", 1, 1)
                .element("a", 12, 2)
                .element("b", 13, 4)
                .watermark(9)
                .haltAt(4);
    }

    private static StreamExecutionEnvironment job(String backend, Script script) {
        return job(backend, script, Aggregates.sumLong(Event::value));
    }

    private static StreamExecutionEnvironment job(
            String backend, Script script, AggregateFunction<Event, ?, Long> ticks) {
        var env = new StreamExecutionEnvironment(Cluster.config(backend, 1));
        var keyed = Mullion.on(script.keyed(env));
        var tumbling = TumblingEventTimeWindows.of(ofMillis(10));
        var builtIn = Aggregates.<Event>all(Aggregates.first(event -> event), Aggregates.average(Event::value));
        Results.gather(Map.of(
                "slices",
                        keyed.window(SlidingEventTimeWindows.of(ofMillis(20), ofMillis(10)))
                                .aggregate(Mullion.combinable(new Sum()), new Show<>())
                                .uid("slices"),
                "sessions",
                        keyed.window(EventTimeSessionWindows.withGap(ofMillis(3)))
                                .process(new Show<>())
                                .uid("sessions"),
                "ticks",
                        keyed.window(tumbling)
                                .trigger(ContinuousEventTimeTrigger.of(ofMillis(5)))
                                .aggregate(ticks, new Show<>())
                                .uid("ticks"),
                "built-in",
                        keyed.window(tumbling)
                                .aggregate(builtIn, new Show<>())
                                .returns(Types.STRING)
                                .uid("built-in"),
                "counts",
                        keyed.countWindow(3, 2)
                                .reduce(Mullion.combinable(Functions::add), new Show<>())
                                .uid("counts")));
        return env;
    }

    /** The source resumes at its fifth step. A job that began anew would miss the first elements. */
    private static Script afterSavepoint() {
        return new Script()
                .watermark(0)
                .watermark(0)
                .watermark(0)
                .watermark(0)
                .element("a", 2, 100)
                .element("a", 14, 8);
    }

    private static String fixture(int version) throws Exception {
        return FixtureTest.class.getResource("/savepoints/" + version).toURI().toString();
    }

    @Test
    void onlyTheFirstFormatLetsASumOpenAsACount() throws Exception {
        Cluster.run(job("hashmap", afterSavepoint(), Aggregates.count()), fixture(1));
        // The stored sum of 2 counts one more element.
        assertThat(Results.of("ticks")).contains("a 10..20 [3]");

        assertThatThrownBy(() -> Cluster.run(job("hashmap", afterSavepoint(), Aggregates.count()), fixture(2)))
                .rootCause()
                .hasMessageContaining("its accumulator is sumLong(), but this definition's is count()");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aSavepointOfEachFormatResumes(int version) throws Exception {
        for (String backend : new String[] {"hashmap", "rocksdb"}) {
            Cluster.run(job(backend, afterSavepoint()), fixture(version));

            assertThat(Results.of("slices"))
                    .containsExactly("a -10..10 [1]", "a 0..20 [111]", "a 10..30 [10]", "b 0..20 [4]", "b 10..30 [4]");
            assertThat(Results.of("sessions")).containsExactly("a 1..4 [1]", "a 12..17 [2, 8]", "b 13..16 [4]");
            assertThat(Results.of("ticks"))
                    .containsExactly(
                            "a 0..10 [1]",
                            "a 0..10 [1]",
                            "a 10..20 [10]",
                            "a 10..20 [10]",
                            "b 10..20 [4]",
                            "b 10..20 [4]");
            assertThat(Results.of("built-in"))
                    .containsExactly(
                            "a 0..10 [[Event[key=a, time=1, value=1], 1.0]]",
                            "a 10..20 [[Event[key=a, time=12, value=2], 5.0]]",
                            "b 10..20 [[Event[key=b, time=13, value=4], 4.0]]");
            assertThat(Results.of("counts")).containsExactly("a all [110]", "a all [3]");
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "expected.flink", matches = ".+")
    void theTestsRunOnTheFlinkThatTheBuildAskedFor() {
        assertThat(EnvironmentInformation.getVersion()).isEqualTo(System.getProperty("expected.flink"));
    }

    /** Writes the fixture of a new format, into the folder that {@code -Dfixture} names. */
    @Test
    @EnabledIfSystemProperty(named = "fixture", matches = ".+")
    void write(@TempDir Path folder) throws Exception {
        writeFixture(job("hashmap", beforeSavepoint()), folder);
    }

    static void writeFixture(StreamExecutionEnvironment job, Path folder) throws Exception {
        String savepoint = Cluster.save(Cluster.start(job, null), folder);
        Path written = folder.resolve(savepoint.substring(savepoint.lastIndexOf('/') + 1));
        Path target = Files.createDirectories(Path.of(System.getProperty("fixture")));
        // State this small is all inside the one file.
        Files.copy(written.resolve("_metadata"), target.resolve("_metadata"));
    }
}
