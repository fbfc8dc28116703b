package io.mullion.windows;

import java.util.List;

/**
 * Is told what happens to the elements and windows of one definition, in the order in which it happens, and the same
 * whichever algorithm runs it. It is called on the job's thread, must not change what it is given, and fails the job if
 * it throws. A timestamp is {@code Long.MIN_VALUE} where an element has none.
 */
public interface WindowListener {
    /** Tells whether it wants to hear of a key. That is cheaper than ignoring the calls. */
    default boolean follows(Object key) {
        return true;
    }

    /** The watermark has risen. What that makes due happens next. */
    default void onWatermark(long watermark) {}

    /** An element enters a window. Where windows merge, it is the merged one. */
    default void onAssigned(Object key, Object element, long timestamp, Window window) {}

    /** One or more live windows become another, as when a session grows. The element that causes it enters next. */
    default void onMerged(Object key, List<? extends Window> sources, Window result) {}

    /** A window fires. Its evictions and results follow. */
    default void onFired(Object key, Window window, Timing timing) {}

    /** The evictor removes an element from the window that is firing. */
    default void onEvicted(Object key, Object element, long timestamp, Window window) {}

    /** The window that is firing gives a result. */
    default void onResult(Object key, Window window, Object result) {}

    /** The trigger has made a window drop its contents. The window stays, and can take more elements. */
    default void onPurged(Object key, Window window) {}

    /** An element enters no window, because all of its own have expired. */
    default void onLate(Object key, Object element, long timestamp) {}

    /** An element that is not late enters no window, because it lies between two. */
    default void onUnassigned(Object key, Object element, long timestamp) {}

    /** A window has expired, and is gone. */
    default void onCleanedUp(Object key, Window window) {}
}
