package io.mullion.functions;

/**
 * A {@link Combinable} aggregate function whose accumulators, or most of them, fit a few {@code long}s. Trailing windows then keep
 * their partial results in arrays, and use the same few accumulators again and again. So a result must keep no part of its accumulator.
 *
 * <p>Packed accumulators are never stored in checkpoints.
 *
 * @param <ACC> the type of the accumulator
 */
public interface Packable<ACC> extends Combinable {
    /** Returns how many {@code long}s an accumulator takes, which never changes. With 0, nothing is packed. */
    int packedLength();

    /** Copies an accumulator into the array from an index on, or returns false if it does not fit. A new one must fit. */
    boolean pack(ACC accumulator, long[] words, int at);

    /** Makes an accumulator equal to the one that was packed, whatever it held before. */
    void unpack(long[] words, int at, ACC accumulator);
}
