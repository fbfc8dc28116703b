package io.mullion.state;

/**
 * State that reduces what is added to one value.
 *
 * @param <T> the type of the values
 */
public interface ReducingState<T> extends MergingState<T, T> {}
