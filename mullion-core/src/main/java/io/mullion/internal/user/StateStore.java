package io.mullion.internal.user;

import io.mullion.process.RuntimeContext;
import io.mullion.state.AggregatingState;
import io.mullion.state.AggregatingStateDescriptor;
import io.mullion.state.ListState;
import io.mullion.state.ListStateDescriptor;
import io.mullion.state.MapState;
import io.mullion.state.MapStateDescriptor;
import io.mullion.state.ReducingState;
import io.mullion.state.ReducingStateDescriptor;
import io.mullion.state.State;
import io.mullion.state.StateDescriptor;
import io.mullion.state.ValueState;
import io.mullion.state.ValueStateDescriptor;
import java.util.List;
import java.util.function.Function;

/** Gives a function its handles, all from one source. */
public final class StateStore implements RuntimeContext {
    /** Gives the handle of a descriptor. */
    private final Function<StateDescriptor<?, ?>, State> source;

    /** The stores that this one stands in for, where a function is open in several places. */
    private List<StateStore> sharers = List.of();

    private volatile boolean open;

    StateStore(Function<StateDescriptor<?, ?>, State> source) {
        this.source = source;
    }

    /** Returns a store that has no state to give, and says why. */
    public static StateStore refusing(String message) {
        return new StateStore(descriptor -> {
            throw new UnsupportedOperationException(message);
        });
    }

    static StateStore shared(StateStore one, StateStore other) {
        StateStore store = refusing("This function object is open in two windows or jobs at once, so its runtime"
                + " context cannot tell whose state is meant. Create one for each, or use globalState().");
        store.sharers = List.of(one, other);
        return store;
    }

    void setOpen(boolean now) {
        open = now;
    }

    boolean isOpen() {
        return open || sharers.stream().anyMatch(StateStore::isOpen);
    }

    @SuppressWarnings("unchecked") // The source gives a handle of the descriptor's kind.
    private <S extends State> S handle(StateDescriptor<S, ?> descriptor) {
        return (S) source.apply(descriptor);
    }

    @Override
    public <T> ValueState<T> getState(ValueStateDescriptor<T> descriptor) {
        return handle(descriptor);
    }

    @Override
    public <T> ListState<T> getListState(ListStateDescriptor<T> descriptor) {
        return new NeverNullList<>(handle(descriptor));
    }

    @Override
    public <K, V> MapState<K, V> getMapState(MapStateDescriptor<K, V> descriptor) {
        return handle(descriptor);
    }

    @Override
    public <T> ReducingState<T> getReducingState(ReducingStateDescriptor<T> descriptor) {
        return handle(descriptor);
    }

    @Override
    public <IN, ACC, OUT> AggregatingState<IN, OUT> getAggregatingState(
            AggregatingStateDescriptor<IN, ACC, OUT> descriptor) {
        return handle(descriptor);
    }

    private record NeverNullList<T>(ListState<T> list) implements ListState<T> {
        @Override
        public Iterable<T> get() throws Exception {
            Iterable<T> values = list.get();
            return values == null ? List.of() : values;
        }

        @Override
        public void add(T value) throws Exception {
            list.add(value);
        }

        @Override
        public void update(List<T> values) throws Exception {
            list.update(values);
        }

        @Override
        public void addAll(List<T> values) throws Exception {
            list.addAll(values);
        }

        @Override
        public void clear() {
            list.clear();
        }
    }
}
