package io.mullion.functions;

/**
 * A {@link Combinable} aggregate function whose accumulators, or most of them, fit into a few {@code long}s. This is
 * only for speed: trailing windows then keep their partial results in arrays, with no object for each.
 *
 * <p>The same few accumulator objects are then filled again and again, so a result must not keep any part of its
 * accumulator. Packed accumulators are never stored in checkpoints.
 *
 * @param <ACC> the type of the accumulator
 */
public interface PackableAggregate<ACC> extends Combinable {
    /** Returns how many {@code long}s an accumulator takes, which never changes. With 0, nothing is packed. */
    int packedLength();

    /** Copies an accumulator into the array from an index on, or returns false if it does not fit. A new one must fit. */
    boolean pack(ACC accumulator, long[] words, int at);

    /** Makes an accumulator equal to the one that was packed, whatever it held before. */
    void unpack(long[] words, int at, ACC accumulator);
}
