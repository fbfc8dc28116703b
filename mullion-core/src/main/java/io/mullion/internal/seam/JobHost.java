package io.mullion.internal.seam;

import io.mullion.internal.collections.Batch;
import io.mullion.internal.util.TimeDomain;
import java.util.function.Consumer;

/**
 * A host as a job sees it: it takes the elements of one window definition, wakes keys in order of time when the job moves
 * time, and shows its keys. Flink's {@link Host} is not one, since Flink moves time and goes to each key itself.
 *
 * @param <T> the type of the elements
 */
public interface JobHost<T> extends AutoCloseable {
    /** Gives an element to the algorithm, with the state of its key. */
    void add(Object key, T element, long timestamp) throws Exception;

    /** Tells whether adding may fail by design, which the caller must then hear at once. */
    default boolean mayRefuse() {
        return false;
    }

    /** Is told the keys of the next elements, so that it can fetch their states together. */
    default void expect(Object[] keys, int count) {}

    /** Adds some of the elements whose keys it was last told to expect. A failure names its key. */
    default void addExpected(Object[] keys, Batch<? extends T> batch, int from, int to) {
        for (int i = from; i < to; i++) {
            try {
                add(keys[i], batch.element(i), batch.timestamp(i));
            } catch (Exception e) {
                throw Failure.of(e, keys[i], null);
            }
        }
    }

    /** Wakes every key that is due by this time, also for wake-ups that are asked for meanwhile. */
    void advance(TimeDomain domain, long time) throws Exception;

    /** Counts the keys that have state. */
    long liveKeys();

    /** Shows each key that has state, in no order. */
    void forEachKey(Consumer<KeyView<T, ?>> action);

    /** Shows one key, if it has state, at a cost that does not grow with the others. The key may be of any class. */
    void forKey(Object key, Consumer<KeyView<T, ?>> action);

    @Override
    void close();
}
