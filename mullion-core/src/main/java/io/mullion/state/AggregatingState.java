package io.mullion.state;

/**
 * State that folds what is added into an accumulator.
 *
 * @param <IN> the type of what is added
 * @param <OUT> the type of the aggregate's result
 */
public interface AggregatingState<IN, OUT> extends MergingState<IN, OUT> {}
