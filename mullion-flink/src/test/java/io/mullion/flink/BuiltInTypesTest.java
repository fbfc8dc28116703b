package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.flink.Functions.Show;
import io.mullion.functions.Accessor;
import io.mullion.functions.AggregateFunction;
import io.mullion.windows.TimeWindow;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeHint;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code top}, {@code first} and {@code last} keep and give has the stream's types, and needs no Kryo. */
public class BuiltInTypesTest {
    private static final TypeInformation<Event> EVENT = TypeInformation.of(Event.class);
    private static final TypeInformation<Box<Event>> BOX = new TypeHint<Box<Event>>() {}.getTypeInfo();

    /** A generic POJO. */
    public static final class Box<V> {
        public V content;

        static <V> Box<V> of(V content) {
            Box<V> box = new Box<>();
            box.content = content;
            return box;
        }

        @Override
        public String toString() {
            return "box of " + content;
        }
    }

    static final class ByText implements Comparator<Object>, Serializable {
        @Override
        public int compare(Object a, Object b) {
            return a.toString().compareTo(b.toString());
        }
    }

    private static Event event(long n) {
        return new Event("a", n, n);
    }

    private static Arguments stream(TypeInformation<?> type, LongFunction<?> elements) {
        return arguments(type, elements);
    }

    static Stream<Arguments> streams() {
        return Stream.of(
                stream(Types.LIST(Types.LONG), n -> List.of(n, n)),
                stream(Types.LIST(EVENT), n -> List.of(event(n), event(n), event(n))),
                stream(Types.MAP(Types.STRING, BOX), n -> Map.of("k", Box.of(event(n)))),
                stream(Types.TUPLE(Types.STRING, Types.LIST(EVENT)), n -> Tuple2.of("t", List.of(event(n)))),
                stream(Types.ROW(EVENT, Types.LIST(Types.LONG), Types.INT), n -> Row.of(event(n), List.of(n), null)),
                stream(
                        Types.TUPLE(Types.ROW(Types.LONG), Types.ROW(EVENT)),
                        n -> Tuple2.of(Row.of(n), Row.of(event(n)))),
                stream(BOX, n -> Box.of(event(n))));
    }

    @SuppressWarnings("unchecked")
    private static <T>
            MullionWindowedStream<T, String, TimeWindow, org.apache.flink.streaming.api.windowing.windows.TimeWindow>
                    windows(TypeInformation<T> type, boolean kryo) {
        var env = new StreamExecutionEnvironment(new Configuration().set(PipelineOptions.GENERIC_TYPES, kryo));
        return Mullion.on(env.fromData(0L).map(n -> (T) n, type).keyBy(element -> "a", Types.STRING))
                .window(TumblingEventTimeWindows.of(ofMillis(10)));
    }

    private static <T> Harness harness(TypeInformation<T> type, boolean kryo, AggregateFunction<T, ?, ?> aggregate)
            throws Exception {
        DataStream<String> results = windows(type, kryo).aggregate(aggregate, new Show<>());
        return new Harness("hashmap", results, 0, 1, Harness.class.getClassLoader());
    }

    /** Gives the elements 1, 3 and 2, with a restore before the last, and returns the window's value as text. */
    private static <T> String result(
            TypeInformation<T> type, boolean kryo, AggregateFunction<T, ?, ?> aggregate, LongFunction<?> elements)
            throws Exception {
        try (Harness before = harness(type, kryo, aggregate).open();
                Harness after = harness(type, kryo, aggregate)) {
            before.element(elements.apply(1), 1).element(elements.apply(3), 3);
            after.restore(before.snapshot()).element(elements.apply(2), 2).watermark(9);
            String line = (String) after.results().get(0);
            return line.substring("a 0..10 [".length(), line.length() - 1);
        }
    }

    @ParameterizedTest
    @MethodSource("streams")
    void elementsSurviveARestoreWithKryoAndWithout(TypeInformation<Object> type, LongFunction<?> elements)
            throws Exception {
        Object one = elements.apply(1);
        Object three = elements.apply(3);
        List<Object> highest = List.of(three, elements.apply(2));
        AggregateFunction<Object, ?, List<Object>> top = Aggregates.top(2, new ByText());
        AggregateFunction<Object, ?, Object> first = Aggregates.first(element -> element);
        AggregateFunction<Object, ?, Object> last = Aggregates.last(element -> element);
        for (boolean kryo : new boolean[] {false, true}) {
            assertThat(result(type, kryo, top, elements)).isEqualTo(highest.toString());
            assertThat(result(type, kryo, first, elements)).isEqualTo(one.toString());
            var nested = Aggregates.all(Aggregates.count(), last, Aggregates.combine(first, top, List::of));
            assertThat(result(type, kryo, nested, elements))
                    .isEqualTo(List.of(3, three, List.of(one, highest)).toString());
        }
    }

    private static String firstOf(Accessor<Event, ?> accessor) throws Exception {
        return result(EVENT, false, Aggregates.first(accessor), BuiltInTypesTest::event);
    }

    private static final class Boxed implements Accessor<Event, Box<Long>> {
        @Override
        public Box<Long> get(Event event) {
            return Box.of(event.value());
        }
    }

    private static final class AsRow implements Accessor<Event, Row>, ResultTypeQueryable<Row> {
        @Override
        public Row get(Event event) {
            return Row.of(event.value());
        }

        @Override
        public TypeInformation<Row> getProducedType() {
            return Types.ROW(Types.LONG);
        }
    }

    @Test
    void whatAnAccessorMakesNeedsNoKryo() throws Exception {
        assertThat(firstOf(event -> List.of(Set.of(event.value()), Map.of("k", event.key()))))
                .isEqualTo("[[1], {k=a}]");
        assertThat(firstOf(new Boxed())).isEqualTo("box of 1");
        assertThat(firstOf(new AsRow())).isEqualTo("+I[1]");
    }

    @Test
    void aValueOfTheStreamsClassIsNotTakenForTheStreamsType() throws Exception {
        AggregateFunction<Box<Event>, ?, Box<String>> keys = Aggregates.first(box -> Box.of(box.content.key()));
        assertThat(result(BOX, true, keys, n -> Box.of(event(n)))).isEqualTo("box of a");
        AggregateFunction<Row, ?, Row> swapped = Aggregates.first(row -> Row.of(row.getField(1), row.getField(0)));
        assertThat(result(Types.ROW(Types.LONG, Types.STRING), true, swapped, n -> Row.of(n, "x")))
                .isEqualTo("+I[x, 1]");
    }

    @Test
    void aValueThatNeedsForbiddenKryoIsRefusedAtTheFirstElement() throws Exception {
        List<Accessor<Event, ?>> accessors = List.of(event -> new UUID(1, 2), event -> Box.of(event.value()));
        for (Accessor<Event, ?> accessor : accessors) {
            try (Harness harness =
                    harness(EVENT, false, Aggregates.first(accessor)).open()) {
                assertThatThrownBy(() -> harness.element(event(1), 1))
                        .hasMessageContainingAll("cannot store", "Generic types have been disabled", "public record");
            }
        }
    }

    @Test
    void aValueOfAnotherClassThanTheStoredOneIsRefused() throws Exception {
        try (Harness before =
                        harness(EVENT, true, Aggregates.first(Event::value)).open();
                Harness after = harness(EVENT, true, Aggregates.first(Event::key))) {
            var state = before.element(event(1), 1).snapshot();
            assertThatThrownBy(() -> after.restore(state).watermark(9))
                    .hasMessageContainingAll("java.lang.Long", "java.lang.String", "new uid");
        }
    }

    @ParameterizedTest
    @MethodSource("streams")
    void topsListsNeedNoKryo(TypeInformation<Object> type, LongFunction<?> elements) throws Exception {
        var results = windows(type, false).aggregate(Aggregates.top(2, new ByText()));
        var serializer =
                results.getType().createSerializer(results.getExecutionConfig().getSerializerConfig());
        List<Object> top = List.of(elements.apply(2), elements.apply(1));
        byte[] bytes = InstantiationUtil.serializeToByteArray(serializer, serializer.copy(top));
        assertThat(InstantiationUtil.deserializeFromByteArray(serializer, bytes))
                .hasToString(top.toString());
    }

    @Test
    void firstAndLastGiveTheTypeThatTheirAccessorShows() {
        var windows = windows(EVENT, false);
        assertThat(windows.aggregate(Aggregates.first(Event::value)).getType()).isEqualTo(Types.LONG);
        assertThat(windows.aggregate(Aggregates.last((Event event) -> event)).getType())
                .isEqualTo(EVENT);
        assertThat(windows.aggregate(Aggregates.last(new AsRow())).getType()).isEqualTo(Types.ROW(Types.LONG));
        assertThat(windows.aggregate(Aggregates.first(new Boxed())).getType())
                .isEqualTo(new TypeHint<Box<Long>>() {}.getTypeInfo());
        assertThatThrownBy(() -> windows(BOX, false)
                        .aggregate(Aggregates.first((Box<Event> box) -> Box.of(box.content.key())))
                        .getType())
                .hasMessageContaining("returns(");
    }
}
