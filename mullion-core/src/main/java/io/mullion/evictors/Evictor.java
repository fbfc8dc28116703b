package io.mullion.evictors;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.Phrases;
import io.mullion.internal.util.StableText;
import io.mullion.windows.Window;
import java.io.Serializable;

/**
 * Removes elements from a window, for good, each time the window fires. It removes them through the iterator of {@code
 * elements}, which are in order of arrival.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public interface Evictor<T, W extends Window> extends Serializable {
    /** Called before the window's function, with the number of elements. */
    void evictBefore(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext evictorContext)
            throws Exception;

    /** Called after the window's function, with the number of elements. */
    void evictAfter(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext evictorContext)
            throws Exception;

    /** Says in plain words what it removes, for plans. Checkpoints do not compare it. */
    default String describe() {
        return Phrases.name(this);
    }

    /**
     * Returns what checkpoints know it by. By default that is its {@code toString}, or else its class, so a change of
     * either makes it another.
     */
    default StoredId getStoredId() {
        return StoredId.of(StableText.of(this));
    }

    /** The time at a firing. */
    interface EvictorContext {
        /** Returns the job's clock. */
        long getCurrentProcessingTime();

        /** Returns the watermark. */
        long getCurrentWatermark();
    }
}
