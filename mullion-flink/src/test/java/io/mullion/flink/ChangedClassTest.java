package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.windows.TimeWindow;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Records, POJOs and their subclasses that change between releases, in each place where a window keeps a value. */
@Tag("slow")
class ChangedClassTest {
    private static final String HEAP = "hashmap";
    private static final String BASE = "class Base { public String key; }";
    private static final Map<String, Release> RELEASES = new HashMap<>();

    @TempDir
    static Path folder;

    /** Each keeps a key's first element, and shows it when the second comes. */
    enum Place {
        ACCUMULATOR,
        REDUCED,
        NAMED_STATE,
        BUFFER,
        FIRST,
        TOP
    }

    static Stream<Arguments> everywhere() {
        return Stream.of(Place.values())
                .flatMap(place -> Stream.of(Arguments.of(place, HEAP), Arguments.of(place, "rocksdb")));
    }

    private final ClassLoader contextLoader = Thread.currentThread().getContextClassLoader();

    @AfterEach
    void resetLoader() {
        Thread.currentThread().setContextClassLoader(contextLoader);
    }

    private static Release release(String classes) throws Exception {
        if (!RELEASES.containsKey(classes)) {
            RELEASES.put(classes, Release.compile(folder, classes));
        }
        return RELEASES.get(classes);
    }

    private static final class Collect implements AggregateFunction<Object, Tuple2<Long, List<Object>>, Object> {
        @Override
        public Tuple2<Long, List<Object>> createAccumulator() {
            return Tuple2.of(7L, new ArrayList<>());
        }

        @Override
        public Tuple2<Long, List<Object>> add(Object element, Tuple2<Long, List<Object>> all) {
            all.f1.add(element);
            return all;
        }

        @Override
        public Object getResult(Tuple2<Long, List<Object>> all) {
            return all.f1;
        }

        @Override
        public Tuple2<Long, List<Object>> merge(Tuple2<Long, List<Object>> a, Tuple2<Long, List<Object>> b) {
            throw new UnsupportedOperationException();
        }
    }

    private static final class ShowFirst<X> extends ProcessWindowFunction<X, String, String, TimeWindow> {
        @Override
        public void process(String key, Context context, Iterable<X> values, Collector<String> out) throws Exception {
            Object first = values.iterator().next();
            out.collect(Release.show(first instanceof List<?> list ? list.get(0) : first));
        }
    }

    private static final class Remember extends ProcessWindowFunction<Object, String, String, TimeWindow> {
        @Override
        public void process(String key, Context context, Iterable<Object> values, Collector<String> out)
                throws Exception {
            var first = context.globalState().getState(new ValueStateDescriptor<>("first", Object.class));
            if (first.value() == null) {
                first.update(values.iterator().next());
            } else {
                out.collect(Release.show(first.value()));
            }
        }
    }

    @SuppressWarnings({"unchecked", "UnusedVariable"}) // Under top, all elements tie and so keep their order.
    private static DataStream<String> windows(Place place, Class<?> elements) {
        var type = (TypeInformation<Object>) TypeInformation.of(elements);
        var keyed = Harness.keyed()
                .map(event -> (Object) event, type)
                .keyBy(element -> (String) Release.get(element, "key"), Types.STRING);
        var windows = Mullion.on(keyed)
                .window(TumblingEventTimeWindows.of(ofMillis(10)))
                .trigger(CountTrigger.of(2))
                .cacheBytes(1);
        return switch (place) {
            case ACCUMULATOR ->
                windows.accumulatorType(Types.TUPLE(Types.LONG, Types.LIST(type)))
                        .aggregate(new Collect(), new ShowFirst<>());
            case REDUCED -> windows.reduce((a, b) -> a, new ShowFirst<>());
            case NAMED_STATE ->
                windows.trigger(PurgingTrigger.of(CountTrigger.of(1)))
                        .aggregate(Aggregates.<Object, Object>first(element -> element), new Remember());
            case BUFFER -> windows.process(new ShowFirst<>());
            case FIRST -> windows.aggregate(Aggregates.<Object, Object>first(element -> element), new ShowFirst<>());
            case TOP ->
                windows.aggregate(
                        Aggregates.top(2, (Comparator<Object> & Serializable) (a, b) -> 0), new ShowFirst<>());
        };
    }

    /** A job that is stopped and deployed again, with other classes and another parallelism. */
    private static final class Job {
        private final Place place;
        private final String backend;
        private final String elements;
        private OperatorSubtaskState[] states = {};

        Job(Place place, String backend, String elements) {
            this.place = place;
            this.backend = backend;
            this.elements = elements;
        }

        List<Object> run(Release release, int parallelism, Object... input) throws Exception {
            Thread.currentThread().setContextClassLoader(release.loader());
            List<Object> results = new ArrayList<>();
            OperatorSubtaskState[] next = new OperatorSubtaskState[parallelism];
            for (int index = 0; index < parallelism; index++) {
                DataStream<String> windows = windows(place, release.type(elements));
                try (Harness harness = new Harness(backend, windows, index, parallelism, release.loader())) {
                    if (states.length == 0) {
                        harness.open();
                    } else {
                        harness.restore(AbstractStreamOperatorTestHarness.repartitionOperatorState(
                                AbstractStreamOperatorTestHarness.repackageState(states),
                                Harness.KEY_GROUPS,
                                states.length,
                                parallelism,
                                index));
                    }
                    for (Object element : input) {
                        if (subtaskOf(Release.get(element, "key"), parallelism) == index) {
                            harness.element(element, 1);
                        }
                    }
                    results.addAll(harness.results());
                    next[index] = harness.snapshot();
                }
            }
            states = next;
            return results;
        }
    }

    private static int subtaskOf(Object key, int parallelism) {
        return KeyGroupRangeAssignment.assignKeyToParallelOperator(key, Harness.KEY_GROUPS, parallelism);
    }

    private static Release subclasses(String ofLeft, String ofRight) throws Exception {
        return release(
                BASE + " class Left extends Base { " + ofLeft + " } class Right extends Base { " + ofRight + " }");
    }

    @ParameterizedTest
    @MethodSource("everywhere")
    void subclassesGainAndLoseFieldsOverSeveralReleasesAndRescalings(Place place, String backend) throws Exception {
        // So each of the first two subtasks meets only one of the subclasses.
        assertThat(subtaskOf("a", 2)).isNotEqualTo(subtaskOf("c", 2));
        Job job = new Job(place, backend, "Base");
        Release one = subclasses("public long n;", "public String gone; public long n;");
        job.run(
                one,
                2,
                one.create("Base", "key", "plain"),
                one.create("Left", "key", "a", "n", 1L),
                one.create("Right", "key", "c", "gone", "x", "n", 2L));

        Release two = subclasses("public int added; public long n;", "public long n;");
        job.run(two, 1, two.create("Left", "key", "d", "added", 30, "n", 3L));
        job.run(two, 3, two.create("Right", "key", "e", "n", 4L));

        Release three = subclasses("public int added; public long n; public long z;", "public long n;");
        job.run(three, 2, three.create("Left", "key", "f", "added", 50, "n", 5L, "z", 500L));
        List<Object> seconds = new ArrayList<>();
        for (String key : List.of("plain", "a", "c", "d", "e", "f")) {
            seconds.add(three.create("Base", "key", key));
        }
        assertThat(job.run(three, 1, seconds.toArray()))
                .containsExactly(
                        "Base{key=plain}",
                        "Left{added=0, key=a, n=1, z=0}",
                        "Right{key=c, n=2}",
                        "Left{added=30, key=d, n=3, z=0}",
                        "Right{key=e, n=4}",
                        "Left{added=50, key=f, n=5, z=500}");
    }

    @ParameterizedTest
    @EnumSource
    void aSubclassMayBeInAFieldOfAnotherSubclass(Place place) throws Exception {
        String outer =
                BASE + " final class Outer { public String key; public Base inner; } class Part { public int id; }"
                        + " class Link extends Base { public Part part; }";
        Job job = new Job(place, HEAP, "Outer");
        Release one = release(outer + " class Bolt extends Part { public long n; }");
        Object chain = one.create("Link", "key", "1", "part", one.create("Bolt", "id", 2, "n", 3L));
        job.run(one, 1, one.create("Outer", "key", "a", "inner", chain));

        Release two = release(outer + " class Bolt extends Part { public long added; public long n; }");
        assertThat(job.run(two, 1, two.create("Outer", "key", "a")))
                .containsExactly("Outer{inner=Link{key=1, part=Bolt{added=0, id=2, n=3}}, key=a}");
    }

    @Test
    void aBufferKeepsItsOrderWhenTheFirstSubclassComes() throws Exception {
        Release one = subclasses("public long n;", "");
        Job job = new Job(Place.BUFFER, HEAP, "Base");
        job.run(one, 1, one.create("Base", "key", "a"), one.create("Left", "key", "b", "n", 1L));
        assertThat(job.run(one, 1, one.create("Base", "key", "b"), one.create("Left", "key", "a", "n", 2L)))
                .containsExactly("Left{key=b, n=1}", "Base{key=a}");
    }

    @ParameterizedTest
    @EnumSource
    void aSubclassThatChangesAFieldsTypeOrIsGoneIsRefusedAtTheRestore(Place place) throws Exception {
        Job job = new Job(place, HEAP, "Base");
        Release one = subclasses("public long n;", "");
        job.run(one, 1, one.create("Left", "key", "a", "n", 1L));
        for (Release changed : List.of(subclasses("public String n;", ""), release(BASE))) {
            assertThatThrownBy(() -> job.run(changed, 1))
                    .hasMessageContainingAll("cannot migrate", "Model$Left", "new uid");
        }
    }

    private static Release item(boolean record, String... fields) throws Exception {
        return release(
                record
                        ? "record Item(String key, " + String.join(", ", fields) + ") {}"
                        : "class Item { public String key; public " + String.join("; public ", fields) + "; }");
    }

    @ParameterizedTest
    @MethodSource("everywhere")
    void aRecordOrPojoGainsAndLosesFieldsButKeepsTheirTypes(Place place, String backend) throws Exception {
        for (boolean record : new boolean[] {true, false}) {
            Job job = new Job(place, backend, "Item");
            Release one = item(record, "String gone", "long n");
            job.run(one, 1, one.create("Item", "key", "a", "gone", "x", "n", 1L));
            Release two = item(record, "long n", "int added", "String last");
            job.run(two, 1, two.create("Item", "key", "b", "n", 2L, "added", 20, "last", "y"));

            Release retyped = item(record, "double n", "int added");
            assertThatThrownBy(() -> job.run(retyped, 1)).hasMessageContainingAll("cannot migrate", "new uid");

            Release three = item(record, "long n", "int added");
            assertThat(job.run(
                            three,
                            1,
                            three.create("Item", "key", "a", "n", 0L, "added", 0),
                            three.create("Item", "key", "b", "n", 0L, "added", 0)))
                    .isEqualTo(
                            record
                                    ? List.of("Item[key=a, n=1, added=0]", "Item[key=b, n=2, added=20]")
                                    : List.of("Item{added=0, key=a, n=1}", "Item{added=20, key=b, n=2}"));
        }
    }

    @ParameterizedTest
    @MethodSource("everywhere")
    void aRecordThatOnlyLosesAnInnerComponentIsRefusedAtTheRestore(Place place, String backend) throws Exception {
        Job job = new Job(place, backend, "Item");
        Release one = item(true, "String gone", "long n");
        job.run(one, 1, one.create("Item", "key", "a", "gone", "x", "n", 1L));
        Release two = item(true, "long n");
        var refusal = assertThatThrownBy(() -> job.run(two, 1));
        if (place == Place.BUFFER) {
            // Flink reads its own list state, and so shows the fault that the other places must foresee.
            refusal.hasStackTraceContaining("ArrayIndexOutOfBoundsException");
        } else {
            refusal.hasMessageContainingAll("Model$Item has lost a component other than its last", "new uid");
        }
    }
}
