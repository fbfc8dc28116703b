package io.mullion.state;

/** Gives handles on state, by descriptor. */
public interface KeyedStateStore {
    /** Returns the value with this name. */
    <T> ValueState<T> getState(ValueStateDescriptor<T> descriptor);

    /** Returns the list with this name. */
    <T> ListState<T> getListState(ListStateDescriptor<T> descriptor);

    /** Returns the map with this name. */
    <UK, UV> MapState<UK, UV> getMapState(MapStateDescriptor<UK, UV> descriptor);

    /** Returns the reduced value with this name. */
    <T> ReducingState<T> getReducingState(ReducingStateDescriptor<T> descriptor);

    /** Returns the aggregate with this name. */
    <IN, ACC, OUT> AggregatingState<IN, OUT> getAggregatingState(AggregatingStateDescriptor<IN, ACC, OUT> descriptor);
}
