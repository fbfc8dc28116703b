package io.mullion.functions;

/**
 * A promise by an {@link AggregateFunction} or a {@link ReduceFunction}, which lets overlapping windows share partial
 * results:
 *
 * <ul>
 *   <li>The result does not depend on the order of the elements, nor on how they are grouped before merging.
 *   <li>{@code merge(a, b)}, or {@code reduce(a, b)}, leaves {@code b} unchanged and keeps no mutable part of it.
 * </ul>
 *
 * <p>It is never assumed, because many functions written for Flink only stub {@code merge}. Floating-point sums may
 * make the promise; their last bits then depend on the algorithm.
 */
public interface Combinable {}
