package io.mullion.state;

/**
 * State that can be joined when windows merge.
 *
 * @param <IN> the type of what is added
 * @param <OUT> the type of what is read
 */
public interface MergingState<IN, OUT> extends AppendingState<IN, OUT> {}
