package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.flink.Harness.Windows;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Accumulators whose classes or serializers change between a savepoint and its restore. */
class EvolutionTest {
    @TempDir
    Path folder;

    /** Compiles one release of the user's accumulator. */
    private Class<?> release(String fields) throws Exception {
        Path classes = Files.createTempDirectory(folder, "release");
        Path source = Files.writeString(classes.resolve("Tally.java"), "public class Tally { " + fields + " }");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classes.toString(), source.toString()))
                .isZero();
        return new URLClassLoader(
                        new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())
                .loadClass("Tally");
    }

    /** Adds to the field {@code sum} of a class. */
    private record SumField(Class<?> type) implements AggregateFunction<Event, Object, Long> {
        @Override
        public Object createAccumulator() {
            try {
                return type.getConstructor().newInstance();
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public Object add(Event event, Object tally) {
            try {
                type.getField("sum").set(tally, getResult(tally) + event.value());
                return tally;
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public Long getResult(Object tally) {
            try {
                return type.getField("sum").getLong(tally);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public Object merge(Object a, Object b) {
            throw new UnsupportedOperationException();
        }
    }

    private static Harness job(Class<?> type) throws Exception {
        Windows windows = keyed -> Mullion.on(keyed)
                .window(TumblingEventTimeWindows.of(ofMillis(10)))
                .accumulatorType(TypeInformation.of(type))
                .aggregate(new SumField(type));
        return new Harness("hashmap", windows, 0, 1, type.getClassLoader());
    }

    @Test
    void aPojoMayGainAndLoseFields() throws Exception {
        OperatorSubtaskState state;
        try (Harness harness =
                job(release("public String gone = \"x\"; public long sum;")).open()) {
            state = harness.element("a", 1, 1).element("b", 1, 10).snapshot();
        }
        // Only one key is written again, so the third release finds the bytes of both earlier ones.
        try (Harness harness =
                job(release("public int added; public long sum;")).restore(state)) {
            state = harness.element("a", 2, 2).snapshot();
        }
        try (Harness harness =
                job(release("public long sum; public double third;")).restore(state)) {
            harness.element("a", 3, 4).watermark(9);
            assertThat(harness.results()).containsExactlyInAnyOrder(7L, 10L);
        }
        OperatorSubtaskState last = state;
        try (Harness harness = job(release("public String sum;"))) {
            assertThatThrownBy(() -> harness.restore(last)).hasMessageContaining("cannot migrate its accumulators");
        }
    }

    static final class Even {
        long value;

        @Override
        public String toString() {
            return "even " + value;
        }
    }

    static final class Odd {
        long value;

        @Override
        public String toString() {
            return "odd " + value;
        }
    }

    private static final class Parities implements AggregateFunction<Event, List<Object>, String> {
        @Override
        public List<Object> createAccumulator() {
            return new ArrayList<>();
        }

        @Override
        public List<Object> add(Event event, List<Object> all) {
            Even even = new Even();
            Odd odd = new Odd();
            even.value = event.value();
            odd.value = event.value();
            all.add(event.value() % 2 == 0 ? even : odd);
            return all;
        }

        @Override
        public String getResult(List<Object> all) {
            return all.toString();
        }

        @Override
        public List<Object> merge(List<Object> a, List<Object> b) {
            throw new UnsupportedOperationException();
        }
    }

    private static Harness registering(Class<?>... types) throws Exception {
        Harness harness = new Harness(
                "hashmap",
                keyed -> Mullion.on(keyed)
                        .window(TumblingEventTimeWindows.of(ofMillis(10)))
                        .accumulatorType(Types.GENERIC(ArrayList.class))
                        .aggregate(new Parities()));
        for (Class<?> type : types) {
            ((SerializerConfigImpl) harness.flink.getExecutionConfig().getSerializerConfig()).registerKryoType(type);
        }
        return harness;
    }

    @Test
    void kryoMayRegisterItsClassesInAnotherOrder() throws Exception {
        OperatorSubtaskState state;
        try (Harness harness = registering(Even.class, Odd.class).open()) {
            state = harness.element("a", 1, 1).element("a", 2, 2).snapshot();
        }
        try (Harness harness = registering(Odd.class, Even.class).restore(state)) {
            state = harness.element("a", 3, 3).snapshot();
        }
        try (Harness harness = registering().restore(state)) {
            assertThat(harness.watermark(9).results()).containsExactly("[odd 1, even 2, odd 3]");
        }
    }
}
