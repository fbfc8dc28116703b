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

    @Nullable
    Bucket eventBucket;

    int eventSlot;

    @Nullable
    Bucket clockBucket;

    int clockSlot;

    /** For subclasses. */
    protected KeyEntry() {}

    /** Reads a field from each cache line that an element will need. The result means nothing. */
    protected int touch() {
        return hash;
    }

    /** Reads a field from each object that lies one reference further. The result means nothing. */
    protected int touchDeeper() {
        return ref instanceof Cell ? 1 : 0;
    }

    /** Touches several states, one level at a time, so that the cache misses of each level overlap. */
    static int touchAll(@Nullable KeyEntry[] states, int from, int to) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            KeyEntry state = states[i];
            sum += state == null ? 0 : state.touch();
        }
        for (int i = from; i < to; i++) {
            KeyEntry state = states[i];
            sum += state == null ? 0 : state.touchDeeper();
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

    final void unbind() {
        key = null;
    }
}
