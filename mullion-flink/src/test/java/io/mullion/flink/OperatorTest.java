package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.flink.FlinksWindows.Kind;
import io.mullion.flink.Functions.Sum;
import io.mullion.flink.Functions.Total;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.util.OutputTag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What Flink and its users expect of any operator. */
class OperatorTest {
    private static final TumblingEventTimeWindows TUMBLING = TumblingEventTimeWindows.of(ofMillis(10));

    @Test
    void itsNameShowsThePlan() {
        var sliding = Mullion.on(Harness.keyed()).window(SlidingEventTimeWindows.of(ofMillis(10), ofMillis(5)));
        assertThat(sliding.aggregate(new Sum()).getName())
                .isEqualTo("Mullion SlidingEventTimeWindows(10ms, 5ms) (aligned, per-window)");
        assertThat(sliding.aggregate(Mullion.combinable(new Sum())).getName()).endsWith("(aligned, slices)");
        assertThat(sliding.reduce(Mullion.combinable(Functions::add)).getName()).endsWith("(aligned, slices)");
    }

    @Test
    void lateElementsAreCountedUnlessTheyGoToASideOutput() throws Exception {
        try (Harness harness = new Harness(
                        "hashmap", keyed -> Mullion.on(keyed).window(TUMBLING).aggregate(new Sum()))
                .open()) {
            harness.watermark(9).element("a", 1, 1).element("a", 10, 2).element("b", 9, 4);
            assertThat(harness.counter("numLateRecordsDropped")).isEqualTo(2);
        }
        var late = new OutputTag<Event>("late") {};
        try (Harness harness = new Harness(
                        "hashmap",
                        keyed -> Mullion.on(keyed)
                                .window(TUMBLING)
                                .sideOutputLateData(late)
                                .aggregate(new Sum()))
                .open()) {
            harness.watermark(9).element("a", 1, 1);
            assertThat(harness.counter("numLateRecordsDropped")).isZero();
            assertThat(harness.flink.getSideOutput(late)).containsExactly(new StreamRecord<>(new Event("a", 1, 1), 1));
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "COUNT_QUEUE")
    void noStateOutlivesTheWindows(Kind kind) throws Exception {
        try (Harness harness = new Harness("hashmap", keyed -> MullionsWindows.of(kind, keyed, 1)).open()) {
            harness.element("a", 1, 1)
                    .element("a", 20, 2)
                    .element("a", 10, 4)
                    .element("b", 150, 8)
                    .snapshot();
            assertThat(harness.flink.numKeyedStateEntries()).isPositive();
            assertThat(harness.flink.numEventTimeTimers())
                    .as("one for each key")
                    .isEqualTo(2);

            harness.watermark(1000).element("c", 1, 16).flink.snapshot(2, 2);
            assertThat(harness.flink.numKeyedStateEntries()).isZero();
            assertThat(harness.flink.numEventTimeTimers()).isZero();
        }
    }

    /** Tells whether an element has met the very accumulator that its key's first element did. */
    private static final class SameObject extends Sum {
        private final Map<String, Total> first = new HashMap<>();
        private boolean same = true;

        @Override
        public Total add(Event event, Total total) {
            same &= first.computeIfAbsent(event.key(), key -> total) == total;
            return super.add(event, total);
        }
    }

    @ParameterizedTest
    @CsvSource({"rocksdb, 1, false", "rocksdb, 100000, true", "hashmap, 1, true"})
    void keysLeaveAFullCacheUnlessAllStateIsOnTheHeap(String backend, long bytes, boolean stay) throws Exception {
        SameObject sum = new SameObject();
        try (Harness harness = new Harness(
                        backend,
                        keyed -> Mullion.on(keyed)
                                .window(TUMBLING)
                                .cacheBytes(bytes)
                                .aggregate(sum))
                .open()) {
            harness.element("a", 1, 1).element("b", 1, 2).element("a", 1, 4).watermark(9);
            assertThat(harness.results()).containsExactlyInAnyOrder(5L, 2L);
            assertThat(sum.same).isEqualTo(stay);
        }
    }

    @Test
    void aFunctionsExceptionComesOutAsItIs() throws Exception {
        try (Harness harness = new Harness(
                        "hashmap",
                        keyed -> Mullion.on(keyed).window(TUMBLING).reduce((a, b) -> {
                            throw new IOException("No good");
                        }))
                .open()) {
            harness.element("a", 1, 1);
            assertThatThrownBy(() -> harness.element("a", 2, 2))
                    .isExactlyInstanceOf(IOException.class)
                    .hasMessage("No good");
        }
    }

    @SuppressWarnings("unchecked")
    private static <K, T> KeyedOneInputStreamOperatorTestHarness<K, T, Object> harness(
            KeyedStream<T, K> keyed, DataStream<?> results) throws Exception {
        var operator = ((OneInputTransformation<T, Object>) results.getTransformation()).getOperator();
        return new KeyedOneInputStreamOperatorTestHarness<>(operator, keyed.getKeySelector(), keyed.getKeyType());
    }

    @Test
    void anElementThatFlinkReusesIsCopied() throws Exception {
        Tuple2<String, Long> reused = Tuple2.of("a", 0L);
        var keyed = new StreamExecutionEnvironment().fromData(reused).keyBy(pair -> pair.f0, Types.STRING);
        var windows = Mullion.on(keyed).window(TUMBLING);
        var buffered = windows.<String>apply(
                        (key, window, pairs, out) -> pairs.forEach(pair -> out.collect(pair.toString())))
                .returns(Types.STRING);
        var first = windows.reduce((a, b) -> a);

        for (var expected : Map.of(buffered, List.of("(a,1)", "(a,2)"), first, List.of("(a,1)"))
                .entrySet()) {
            var harness = harness(keyed, expected.getKey());
            harness.getExecutionConfig().enableObjectReuse();
            harness.open();
            for (reused.f1 = 1L; reused.f1 <= 2; reused.f1++) {
                harness.processElement(reused, 0);
            }
            harness.processWatermark(9);
            assertThat(harness.extractOutputValues())
                    .extracting(Object::toString)
                    .isEqualTo(expected.getValue());
            harness.close();
        }
    }

    /** Flink accepts it as a key, and on RocksDB compares its bytes. */
    static final class WithoutEquals {
        @Override
        public int hashCode() {
            return 1;
        }
    }

    @Test
    void aKeyWithoutEqualsIsRefused() throws Exception {
        var keyed = new StreamExecutionEnvironment()
                .fromData(1L)
                .keyBy(value -> new WithoutEquals(), Types.GENERIC(WithoutEquals.class));
        var harness = harness(keyed, Mullion.on(keyed).window(TUMBLING).reduce(Long::sum));
        harness.open();
        assertThatThrownBy(() -> harness.processElement(1L, 0))
                .hasMessageContaining("WithoutEquals equals and hashCode");
        harness.close();
    }
}
