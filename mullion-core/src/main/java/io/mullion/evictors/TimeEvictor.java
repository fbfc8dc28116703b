package io.mullion.evictors;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.Times;
import io.mullion.windows.Window;
import java.time.Duration;

/**
 * Keeps the elements that are less than a duration older than the newest one in the window. It does nothing if the
 * window's first element has no timestamp.
 *
 * @param <W> the type of the windows
 */
public final class TimeEvictor<W extends Window> extends OneSidedEvictor<Object, W> {
    private final long windowSize;

    private TimeEvictor(Duration windowSize, boolean after) {
        super(after);
        this.windowSize = Times.notNegative(windowSize, "A time evictor's size");
    }

    /** Returns an evictor that keeps this span of time, before the function. */
    public static <W extends Window> TimeEvictor<W> of(Duration windowSize) {
        return of(windowSize, false);
    }

    /** Returns an evictor that keeps this span of time, before or after the function. */
    public static <W extends Window> TimeEvictor<W> of(Duration windowSize, boolean doEvictAfter) {
        return new TimeEvictor<>(windowSize, doEvictAfter);
    }

    /** Returns the span of time kept, in milliseconds. */
    public long getWindowSize() {
        return windowSize;
    }

    @Override
    void evict(Iterable<TimestampedValue<Object>> elements, int size) {
        if (!elements.iterator().next().hasTimestamp()) {
            return;
        }
        long newest = Long.MIN_VALUE;
        for (TimestampedValue<Object> element : elements) {
            newest = Math.max(newest, element.getTimestamp());
        }
        long cutoff = Times.plus(newest, -windowSize);
        for (var iterator = elements.iterator(); iterator.hasNext(); ) {
            if (iterator.next().getTimestamp() <= cutoff) {
                iterator.remove();
            }
        }
    }

    @Override
    public StoredId getStoredId() {
        return builtInId("mullion.timeEvictor").with("size", windowSize);
    }

    @Override
    public String toString() {
        return show(Times.show(windowSize));
    }

    @Override
    String rule() {
        return "keeps the elements less than " + Times.show(windowSize) + " older than the newest";
    }
}
