package io.mullion.internal.user;

import io.mullion.functions.AggregateFunction;
import io.mullion.functions.ReduceFunction;
import io.mullion.state.AggregatingState;
import io.mullion.state.AggregatingStateDescriptor;
import io.mullion.state.ListState;
import io.mullion.state.ReducingState;
import io.mullion.state.ReducingStateDescriptor;
import io.mullion.state.StateDescriptor;
import io.mullion.state.ValueState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The handles on value, list, reducing and aggregating state. */
final class StateHandles {
    private StateHandles() {}

    static StateHandle<?> create(StateHandle.Address address) {
        StateDescriptor<?, ?> descriptor = address.descriptor();
        return switch (StateKind.of(descriptor)) {
            case VALUE -> new OfValue<>(address);
            case LIST -> new OfList<>(address);
            case MAP -> new MapStateHandle<>(address);
            case REDUCING -> new Reducing<>(address, ((ReducingStateDescriptor<?>) descriptor).getReduceFunction());
            case AGGREGATING ->
                new Aggregating<>(address, ((AggregatingStateDescriptor<?, ?, ?>) descriptor).getAggregateFunction());
        };
    }

    private static <T> T checked(T value) {
        return Objects.requireNonNull(value, "Null cannot be added to state. Leave it out, or wrap it.");
    }

    private static final class OfValue<T> extends StateHandle<T> implements ValueState<T> {
        OfValue(Address address) {
            super(address);
        }

        @Override
        public @Nullable T value() throws IOException {
            return load();
        }

        @Override
        public void update(@Nullable T value) {
            store(value);
        }
    }

    private static final class OfList<T> extends StateHandle<List<T>> implements ListState<T> {
        OfList(Address address) {
            super(address);
        }

        @Override
        public @Nullable Iterable<T> get() throws IOException {
            List<T> list = load();
            return list == null ? null : new ArrayList<>(list);
        }

        @Override
        public void add(T value) throws IOException {
            beforeChange();
            List<T> list = load();
            list = list == null ? new ArrayList<>() : list;
            list.add(checked(value));
            store(list);
        }

        @Override
        public void update(List<T> values) throws IOException {
            clear();
            addAll(values);
        }

        @Override
        public void addAll(List<T> values) throws IOException {
            for (T value : values) {
                add(value);
            }
        }

        @Override
        List<T> merge(List<T> earlier, List<T> later) {
            earlier.addAll(later);
            return earlier;
        }
    }

    private static final class Reducing<T> extends StateHandle<T> implements ReducingState<T> {
        private final ReduceFunction<T> function;

        Reducing(Address address, ReduceFunction<T> function) {
            super(address);
            this.function = function;
        }

        @Override
        public @Nullable T get() throws IOException {
            return load();
        }

        @Override
        public void add(T value) throws Exception {
            beforeChange();
            T soFar = load();
            store(soFar == null ? checked(value) : function.reduce(soFar, checked(value)));
        }

        @Override
        T merge(T earlier, T later) throws Exception {
            return function.reduce(earlier, later);
        }
    }

    private static final class Aggregating<IN, ACC, OUT> extends StateHandle<ACC> implements AggregatingState<IN, OUT> {
        private final AggregateFunction<IN, ACC, OUT> function;

        Aggregating(Address address, AggregateFunction<IN, ACC, OUT> function) {
            super(address);
            this.function = function;
        }

        @Override
        public @Nullable OUT get() throws Exception {
            ACC accumulator = load();
            return accumulator == null ? null : function.getResult(accumulator);
        }

        @Override
        public void add(IN value) throws Exception {
            beforeChange();
            ACC accumulator = load();
            store(function.add(checked(value), accumulator == null ? function.createAccumulator() : accumulator));
        }

        @Override
        ACC merge(ACC earlier, ACC later) throws Exception {
            return function.merge(earlier, later);
        }
    }
}
