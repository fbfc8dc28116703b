package io.mullion.internal.seam;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the states of keys. It probes an array of the states themselves, which takes 32 bytes per key less than a
 * {@code HashMap}.
 *
 * <p>Invariant: a state lies fewer than {@value #REACH} slots after its home, with no free slot between. Keys that do
 * not fit, because their hash codes collide, go to a {@code HashMap}, which copes with that.
 *
 * @param <S> the state of a key
 */
public final class KeyTable<S extends KeyState> {
    private static final int REACH = 64;
    private static final int MIN_SLOTS = 16;

    /** Up to this size the table stays sparse, since a second probe is a mispredicted branch. */
    private static final int SPARSE_SLOTS = 1 << 16;

    private @Nullable KeyState[] slots = new KeyState[MIN_SLOTS];
    private int shift = Integer.numberOfLeadingZeros(MIN_SLOTS - 1);
    private int size;
    private Map<Object, S> overflow = new HashMap<>();

    /** Creates an empty table. */
    public KeyTable() {}

    private static int hash(Object key) {
        return key.hashCode() * 0x9E3779B9;
    }

    /** Returns the state of a key, or null. */
    @SuppressWarnings("unchecked") // Only add stores states.
    public @Nullable S find(Object key) {
        int hash = hash(key);
        KeyState state = slots[hash >>> shift];
        if (state != null && state.hash == hash && matches(state, key)) {
            return (S) state;
        }
        return (S) probe(key, hash);
    }

    @SuppressWarnings("ReferenceEquality") // It saves a call to equals.
    private static boolean matches(KeyState state, Object key) {
        Object own = state.key();
        return own == key || key.equals(own);
    }

    private @Nullable KeyState probe(Object key, int hash) {
        int home = hash >>> shift;
        for (int i = 0; i < REACH; i++) {
            KeyState state = slots[(home + i) & (slots.length - 1)];
            if (state == null) {
                break;
            }
            if (state.hash == hash && matches(state, key)) {
                return state;
            }
        }
        return overflow.isEmpty() ? null : overflow.get(key);
    }

    /** Adds the state of a key that has none in the table. */
    public void add(S state) {
        if (++size > slots.length / (slots.length < SPARSE_SLOTS ? 8 : 2)) {
            resize(slots.length * 2);
        }
        state.hash = hash(state.key());
        place(state);
    }

    private void place(S state) {
        int home = state.hash >>> shift;
        for (int i = 0; i < REACH; i++) {
            int at = (home + i) & (slots.length - 1);
            if (slots[at] == null) {
                slots[at] = state;
                return;
            }
        }
        overflow.put(state.key(), state);
    }

    /** Removes a state that is in the table. */
    public void remove(S state) {
        if (!removeFromSlots(state)) {
            overflow.remove(state.key());
        }
        if (--size < slots.length / 64 && slots.length > SPARSE_SLOTS) {
            resize(slots.length / 4);
        }
    }

    private boolean removeFromSlots(S state) {
        int mask = slots.length - 1;
        int home = state.hash >>> shift;
        for (int i = 0; i < REACH; i++) {
            if (slots[(home + i) & mask] == state) {
                closeGap((home + i) & mask);
                return true;
            }
        }
        return false;
    }

    private void closeGap(int gap) {
        int mask = slots.length - 1;
        for (int at = (gap + 1) & mask; ((at - gap) & mask) < REACH; at = (at + 1) & mask) {
            KeyState state = slots[at];
            if (state == null) {
                break;
            }
            if (((at - (state.hash >>> shift)) & mask) >= ((at - gap) & mask)) {
                slots[gap] = state;
                gap = at;
            }
        }
        slots[gap] = null;
    }

    private void resize(int capacity) {
        @Nullable KeyState[] oldSlots = slots;
        Map<Object, S> oldOverflow = overflow;
        slots = new KeyState[capacity];
        shift = Integer.numberOfLeadingZeros(capacity - 1);
        overflow = new HashMap<>();
        forEach(oldSlots, oldOverflow, this::place);
    }

    /** Returns the number of keys. */
    public int size() {
        return size;
    }

    /** Visits the states in no particular order. The action must not change the table. */
    public void forEach(Consumer<S> action) {
        forEach(slots, overflow, action);
    }

    @SuppressWarnings("unchecked") // Only add stores states.
    private void forEach(@Nullable KeyState[] states, Map<Object, S> others, Consumer<S> action) {
        for (KeyState state : states) {
            if (state != null) {
                action.accept((S) state);
            }
        }
        others.values().forEach(action);
    }
}
