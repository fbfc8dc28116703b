package io.mullion.internal.collections;

import org.jspecify.annotations.Nullable;

/** Keys of a {@link WakeQueue} that have one time. A key that leaves early leaves a hole. */
final class WakeBucket {
    final boolean eventTime;
    long time;

    /** Orders buckets with the same time. */
    long number;

    @Nullable
    KeyEntry[] keys = new KeyEntry[4];

    /** The slots in use, holes included. */
    int size;

    /** The slot to wake next. */
    int next;

    /** The keys that are left. Once there are none, the bucket takes no more until it is opened again. */
    int live;

    WakeBucket(boolean eventTime) {
        this.eventTime = eventTime;
    }
}
