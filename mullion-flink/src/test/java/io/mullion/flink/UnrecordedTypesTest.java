package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.flink.BuiltInTypesTest.Box;
import io.mullion.flink.BuiltInTypesTest.ByText;
import io.mullion.flink.Functions.Show;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeHint;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Mullion 0.1.0 wrote {@code savepoints/1-types} on Flink 1.20.5, with all the operators here, after the element
 * {@code ("a", 1, 1)}. It recorded no subclasses, and gave Kryo what a built-in aggregate held. Never write it again.
 * {@code savepoints/2-types} is its counterpart in format version 2, which records the subclasses and needs no Kryo.
 */
@ExtendWith(Cluster.class)
public class UnrecordedTypesTest {
    private static final String[] IN_VERSION_2 = {"reduced", "buffered", "subclasses", "tuples", "lists", "maps"};

    /** The type of the streams. */
    public static class Base {
        public long value;
    }

    /** Is as it was. */
    public static class Unchanged extends Base {
        public String note = "new";

        @Override
        public String toString() {
            return note + " " + value;
        }
    }

    /** Had no field of its own. */
    public static class Grown extends Base {
        public long weight;
    }

    /** Had a field {@code long weight}. */
    public static class Shrunk extends Base {}

    private static Base create(String subclass, long value) {
        Unchanged unchanged = new Unchanged();
        unchanged.note = "note";
        Base base = subclass.equals("grown") ? new Grown() : subclass.equals("shrunk") ? new Shrunk() : unchanged;
        base.value = value;
        return base;
    }

    private static <T> MullionWindowedStream<T, String, io.mullion.windows.TimeWindow, TimeWindow> windows(
            DataStream<Event> events, MapFunction<Event, T> map, TypeInformation<T> type) {
        return Mullion.on(events.map(map, type).keyBy(element -> "a", Types.STRING))
                .window(TumblingEventTimeWindows.of(ofMillis(10)));
    }

    private static <T> DataStream<String> builtIn(
            String name, DataStream<Event> events, MapFunction<Event, T> map, TypeInformation<T> type) {
        return windows(events, map, type)
                .aggregate(
                        Aggregates.<T>all(Aggregates.first(element -> element), Aggregates.top(2, new ByText())),
                        new Show<>())
                .uid(name);
    }

    private static DataStream<String> operator(String name, DataStream<Event> events) {
        var base = Types.POJO(Base.class);
        return switch (name) {
            case "buffered" ->
                windows(events, event -> create(name, event.value()), base)
                        .process(new Show<>())
                        .uid(name);
            case "subclasses" -> builtIn(name, events, event -> create(name, event.value()), base);
            case "tuples" ->
                builtIn(name, events, event -> Tuple2.of("t", event.value()), Types.TUPLE(Types.STRING, Types.LONG));
            case "lists" ->
                builtIn(name, events, event -> new ArrayList<>(List.of(event.value())), Types.LIST(Types.LONG));
            case "maps" ->
                builtIn(
                        name,
                        events,
                        event -> new HashMap<>(Map.of("m", event.value())),
                        Types.MAP(Types.STRING, Types.LONG));
            case "boxes" ->
                builtIn(name, events, event -> Box.of(event.value()), new TypeHint<Box<Long>>() {}.getTypeInfo());
            default ->
                windows(events, event -> create(name, event.value()), base)
                        .reduce((a, b) -> a, new Show<>())
                        .uid(name);
        };
    }

    private static StreamExecutionEnvironment job(String backend, Script script, String... names) {
        var env = new StreamExecutionEnvironment(Cluster.config(backend, 1));
        DataStream<Event> events = script.keyed(env);
        Map<String, DataStream<?>> operators = new HashMap<>();
        for (String name : names) {
            operators.put(name, operator(name, events));
        }
        Results.gather(operators);
        return env;
    }

    private void resume(String backend, String... names) throws Exception {
        resumeFrom("1-types", backend, names);
    }

    private void resumeFrom(String savepoint, String backend, String... names) throws Exception {
        // The source resumes at its second step.
        Cluster.runPart(
                job(backend, new Script().watermark(0).element("a", 2, 2), names),
                getClass().getResource("/savepoints/" + savepoint).toURI().toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void unchangedClassesResume(String backend) throws Exception {
        resume(backend, "reduced", "buffered", "subclasses", "tuples");
        assertThat(Results.all())
                .containsExactly(
                        "buffered: a 0..10 [note 1, note 2]",
                        "reduced: a 0..10 [note 1]",
                        "subclasses: a 0..10 [[note 1, [note 2, note 1]]]",
                        "tuples: a 0..10 [[(t,1), [(t,2), (t,1)]]]");
    }

    @Test
    void whatKryoWroteResumes() throws Exception {
        Assumptions.assumeTrue(
                EnvironmentInformation.getVersion().startsWith("1."), "Flink 2 has another version of Kryo");
        resume("hashmap", "lists", "boxes");
        assertThat(Results.all())
                .containsExactly(
                        "boxes: a 0..10 [[box of 1, [box of 2, box of 1]]]", "lists: a 0..10 [[[1], [[2], [1]]]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"grown", "shrunk"})
    void aChangedSubclassGetsAMessage(String name) {
        assertThatThrownBy(() -> resume("hashmap", name))
                .rootCause()
                .hasMessageContainingAll("0.1.0 did not record", "with the classes that wrote it");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void theSavepointInVersion2Resumes(String backend) throws Exception {
        resumeFrom("2-types", backend, IN_VERSION_2);
        assertThat(Results.all())
                .containsExactly(
                        "buffered: a 0..10 [note 1, note 2]",
                        "lists: a 0..10 [[[1], [[2], [1]]]]",
                        "maps: a 0..10 [[{m=1}, [{m=2}, {m=1}]]]",
                        "reduced: a 0..10 [note 1]",
                        "subclasses: a 0..10 [[note 1, [note 2, note 1]]]",
                        "tuples: a 0..10 [[(t,1), [(t,2), (t,1)]]]");
    }

    /** Writes the fixture of a new format, into the folder that {@code -Dfixture} names. */
    @Test
    @EnabledIfSystemProperty(named = "fixture", matches = ".+-types")
    void write(@TempDir Path folder) throws Exception {
        FixtureTest.writeFixture(job("hashmap", new Script().element("a", 1, 1).haltAt(1), IN_VERSION_2), folder);
    }
}
