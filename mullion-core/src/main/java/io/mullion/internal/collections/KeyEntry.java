package io.mullion.internal.collections;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A key in a table and in the queues of wake-ups.
 *
 * <p>A key is found once per element, and with many keys each further object is a cache miss. So this one object is
 * also the cell of the key's newest contents, its entry in a {@link KeyTable} and its place in a {@link WakeQueue}.
 */
public abstract class KeyEntry extends Cell {
    private @Nullable Object key;
    int hash;

    /** The bucket of its one alarm, or {@link BothAlarms}, or null. Few keys wait for both kinds of time. */
    private @Nullable Object alarm;

    private int slot;

    private record BothAlarms(WakeBucket event, int eventSlot, WakeBucket clock, int clockSlot) {}

    /** For subclasses. */
    protected KeyEntry() {}

    /** Reads a field from each cache line that an element will need. The result means nothing. */
    protected int touch() {
        return hash;
    }

    /** Reads a field from each object further on that an element will need. The result means nothing. */
    protected int touchDeeper() {
        return ref instanceof Cell ? 1 : 0;
    }

    /** As {@link #touchDeeper}, for what a wake-up will need. */
    protected int touchForWake() {
        return touchDeeper();
    }

    /** Touches several states, one level at a time, so that the cache misses of each level overlap. */
    static int touchAll(@Nullable KeyEntry[] states, int from, int to, boolean forWake) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            KeyEntry state = states[i];
            sum += state == null ? 0 : state.touch();
        }
        for (int i = from; i < to; i++) {
            KeyEntry state = states[i];
            sum += state == null ? 0 : forWake ? state.touchForWake() : state.touchDeeper();
        }
        return sum;
    }

    /** Returns the key. */
    public final Object key() {
        return Objects.requireNonNull(key);
    }

    /** Sets the key. A host does so before it hands a new or reread state to its algorithm. */
    public final void bind(Object key) {
        this.key = key;
    }

    /** Tells whether the state has its key, which it loses when it leaves its table. */
    public final boolean isBound() {
        return key != null;
    }

    /** Tells whether its key is this very object, which saves a call to {@code equals}. */
    @SuppressWarnings("ReferenceEquality")
    final boolean isBoundTo(Object other) {
        return key == other;
    }

    /** Returns its bucket in one kind of time, or null. */
    final @Nullable WakeBucket bucket(boolean eventTime) {
        if (alarm instanceof WakeBucket only) {
            return only.eventTime == eventTime ? only : null;
        }
        return alarm instanceof BothAlarms both ? eventTime ? both.event : both.clock : null;
    }

    /** Returns its slot in a bucket that it has. */
    final int slot(boolean eventTime) {
        return alarm instanceof BothAlarms both ? eventTime ? both.eventSlot : both.clockSlot : slot;
    }

    /** Takes a place in a bucket, in place of any in that kind of time. */
    final void enter(WakeBucket bucket, int at) {
        WakeBucket other = bucket(!bucket.eventTime);
        if (other == null) {
            alarm = bucket;
            slot = at;
        } else {
            int otherSlot = slot(other.eventTime);
            alarm = bucket.eventTime
                    ? new BothAlarms(bucket, at, other, otherSlot)
                    : new BothAlarms(other, otherSlot, bucket, at);
        }
    }

    /** Gives up the place that it has in one kind of time. */
    final void leave(boolean eventTime) {
        slot = slot(!eventTime);
        alarm = bucket(!eventTime);
    }

    final void unbind() {
        key = null;
    }
}
