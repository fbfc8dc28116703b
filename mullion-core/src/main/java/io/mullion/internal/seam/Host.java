package io.mullion.internal.seam;

/**
 * Keeps the keys of one window definition: finds a key's state, wakes keys in order of time, and forgets empty ones.
 *
 * @param <T> the type of the elements
 */
public interface Host<T> extends AutoCloseable {
    /** Gives an element to the algorithm, with the state of its key. */
    void add(Object key, T element, long timestamp) throws Exception;

    /** Tells whether {@link #expect} is worth its cost now. */
    default boolean wantsExpectedKeys() {
        return false;
    }

    /** Is told the keys of the next elements, so that it can fetch their states together. */
    default void expect(Object[] keys, int count) {}

    /** Wakes every key that is due by this time, also for wake-ups that are asked for meanwhile. */
    void advance(TimeDomain domain, long time) throws Exception;

    /** Counts the keys that have state. */
    long liveKeys();

    /** Sums {@link Algorithm#unreported} over the keys. */
    long unreported();

    @Override
    void close();
}
