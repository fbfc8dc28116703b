package io.mullion.evictors;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.Phrases;
import io.mullion.windows.Window;
import java.util.Iterator;

/**
 * Keeps the elements that arrived last.
 *
 * @param <W> the type of the windows
 */
public final class CountEvictor<W extends Window> extends OneSidedEvictor<Object, W> {
    private final long maxCount;

    private CountEvictor(long maxCount, boolean after) {
        super(after);
        if (maxCount < 0) {
            throw new IllegalArgumentException("A count evictor's count is " + maxCount + ". Make it zero or more.");
        }
        this.maxCount = maxCount;
    }

    /** Returns an evictor that keeps {@code maxCount} elements, before the function. */
    public static <W extends Window> CountEvictor<W> of(long maxCount) {
        return of(maxCount, false);
    }

    /** Returns an evictor that keeps {@code maxCount} elements, before or after the function. */
    public static <W extends Window> CountEvictor<W> of(long maxCount, boolean doEvictAfter) {
        return new CountEvictor<>(maxCount, doEvictAfter);
    }

    /** Returns the number of elements kept. */
    public long getMaxCount() {
        return maxCount;
    }

    @Override
    void evict(Iterable<TimestampedValue<Object>> elements, int size) {
        Iterator<TimestampedValue<Object>> iterator = elements.iterator();
        for (long left = size; left > maxCount; left--) {
            iterator.next();
            iterator.remove();
        }
    }

    @Override
    public StoredId getStoredId() {
        return builtInId("mullion.countEvictor").with("count", maxCount);
    }

    @Override
    public String toString() {
        return show(maxCount);
    }

    @Override
    String rule() {
        return "keeps the last " + Phrases.elements(maxCount);
    }
}
