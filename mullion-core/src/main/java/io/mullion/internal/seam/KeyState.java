package io.mullion.internal.seam;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Everything about one key. Each algorithm has its subclass.
 *
 * <p>A key is found once per element, and with many keys each further object is a cache miss. So this one object is
 * also the cell of the key's newest contents, its entry in a {@link KeyTable} and its place in a {@link WakeQueue}.
 */
public abstract class KeyState extends Cell {
    private @Nullable Object key;
    int hash;

    @Nullable
    Bucket eventBucket;

    int eventSlot;

    @Nullable
    Bucket clockBucket;

    int clockSlot;

    /** The state of triggers and window functions, or null if they have none for this key. */
    public @Nullable Object userState;

    /** For subclasses. */
    protected KeyState() {}

    /** Reads a field from each cache line that an element will need. The result means nothing. */
    protected int touch() {
        return hash;
    }

    /** The same for what lies one reference further. */
    protected int touchDeeper() {
        return ref instanceof Cell ? 1 : 0;
    }

    /** Touches several states, one level at a time, so that the cache misses of each level overlap. */
    static int touchAll(@Nullable KeyState[] states, int from, int to) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            KeyState state = states[i];
            sum += state == null ? 0 : state.touch();
        }
        for (int i = from; i < to; i++) {
            KeyState state = states[i];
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
