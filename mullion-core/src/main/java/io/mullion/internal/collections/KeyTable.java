package io.mullion.internal.collections;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the states of keys. It probes an array of the states themselves, which takes 32 bytes per key less than a
 * {@code HashMap}. A byte of each hash lies beside, so that a probe seldom visits the state of another key.
 *
 * <p>Invariant: a state lies fewer than {@value #REACH} slots after its home, with no free slot between. Keys that do
 * not fit, because their hash codes collide, go to a {@code HashMap}, which copes with that.
 *
 * <p>The lowest bit of a state's hash is a mark. It is the table's own, unless a {@link KeySweep} has yet to take the state.
 *
 * @param <S> the state of a key
 */
public final class KeyTable<S extends KeyEntry> {
    private static final int REACH = 64;
    private static final int MIN_SLOTS = 16;
    private static final int MARK = 1;

    /** About as many keys as the processor's nearer caches hold. */
    private static final int CACHED_KEYS = 4096;

    /** Up to this size the table stays sparse, since a second probe is a mispredicted branch. */
    private static final int SPARSE_SLOTS = 1 << 14;

    /** Beyond this size, the table itself is too large for the nearer caches. */
    private static final int FAR_SLOTS = 1 << 16;

    private static final VarHandle EIGHT_TAGS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;

    private @Nullable KeyEntry[] slots = new KeyEntry[MIN_SLOTS];

    /** For each slot, 0 if it is free, or else some bits of its hash. */
    private byte[] tags = new byte[MIN_SLOTS];

    private int shift = Integer.numberOfLeadingZeros(MIN_SLOTS - 1);
    private int size;
    private Map<Object, S> overflow = new HashMap<>();

    /** The mark that new states get. */
    private int mark;

    private final int[] hashes = new int[Batch.CAPACITY];

    @SuppressWarnings("UnusedVariable") // Without it, the compiler would drop the loads that only fetch.
    private int fetched;

    /** Creates an empty table. */
    public KeyTable() {}

    /** Refuses a key that could never be found again. */
    public static void requireFindable(Object key) {
        if (key.getClass().isArray()) {
            throw new IllegalArgumentException(
                    "The key is an array, and equal arrays are not equal keys. Use a List, a String or a record.");
        }
    }

    private static int hash(Object key) {
        return key.hashCode() * 0x9E3779B9 & ~MARK;
    }

    private static byte tag(int hash) {
        return (byte) ((hash ^ (hash >>> 7)) | 0x80);
    }

    /** Returns the state of a key, or null. */
    @SuppressWarnings("unchecked") // Only add stores states.
    public @Nullable S find(Object key) {
        int hash = hash(key);
        // Keys often come from a pool or a dictionary. Then a sparse table answers with two loads.
        KeyEntry first = slots[hash >>> shift];
        return first != null && first.isBoundTo(key) ? (S) first : find(key, hash);
    }

    @SuppressWarnings("unchecked") // Only add stores states.
    private @Nullable S find(Object key, int hash) {
        byte tag = tag(hash);
        for (int at = hash >>> shift, left = REACH;
                tags[at] != 0 && left > 0;
                at = (at + 1) & (tags.length - 1), left--) {
            if (tags[at] == tag) {
                KeyEntry state = slots[at];
                if (state != null && (state.hash & ~MARK) == hash && matches(state, key)) {
                    return (S) state;
                }
            }
        }
        return overflow.isEmpty() ? null : overflow.get(key);
    }

    private static boolean matches(KeyEntry state, Object key) {
        return state.isBoundTo(key) || key.equals(state.key());
    }

    /**
     * Finds the states of several keys, and brings them into the processor's cache. Each loop is short and its loads do
     * not depend on each other, so their cache misses overlap (the tumble-wide benchmark).
     */
    public void findAll(Object[] keys, int count, @Nullable KeyEntry[] found) {
        if (size <= CACHED_KEYS) {
            findEach(keys, count, found);

            return;
        }
        for (int i = 0; i < count; i++) {
            hashes[i] = hash(keys[i]);
        }
        int sum = 0;
        for (int i = 0; i < count && slots.length > FAR_SLOTS; i++) {
            int home = hashes[i] >>> shift;
            sum += tags[home] + (slots[home] == null ? 0 : 1);
        }
        for (int i = 0; i < count; i++) {
            found[i] = likely(hashes[i]);
        }
        fetched += sum + KeyEntry.touchAll(found, 0, count, false);
        for (int i = 0; i < count; i++) {
            KeyEntry likely = found[i];
            if (likely == null || !likely.isBoundTo(keys[i])) {
                found[i] = find(keys[i], hashes[i]);
            }
        }
    }

    /** The first loop has no branch to mispredict, and finds nearly all keys that come from a pool (the tumble benchmark). */
    private void findEach(Object[] keys, int count, @Nullable KeyEntry[] found) {
        @Nullable KeyEntry[] all = slots;
        int bits = shift;
        for (int i = 0; i < count; i++) {
            found[i] = all[hash(keys[i]) >>> bits];
        }
        for (int i = 0; i < count; i++) {
            KeyEntry first = found[i];
            if (first == null || !first.isBoundTo(keys[i])) {
                found[i] = find(keys[i], hash(keys[i]));
            }
        }
    }

    /** Returns the state that probably has this hash, without visiting any. */
    private @Nullable KeyEntry likely(int hash) {
        int home = Math.min(hash >>> shift, tags.length - Long.BYTES);
        // Compares eight tags at once, since a loop would often be mispredicted.
        long differences = (long) EIGHT_TAGS.get(tags, home) ^ (tag(hash) & 0xFFL) * EACH_BYTE;
        long equal = (differences - EACH_BYTE) & ~differences & EACH_BYTE << 7;
        return slots[home + (Long.numberOfTrailingZeros(equal) >>> 3 & 7)];
    }

    /** Brings in states that are about to be woken. In a large table that includes what removing them will need. */
    public void prefetch(@Nullable KeyEntry[] states, int from, int to) {
        int sum = KeyEntry.touchAll(states, from, to, true);
        for (int i = from; i < to && slots.length > FAR_SLOTS; i++) {
            KeyEntry state = states[i];
            if (state != null) {
                int home = state.hash >>> shift;
                KeyEntry neighbour = slots[(home + 1) & (slots.length - 1)];
                sum += tags[home] + (neighbour == null ? 0 : neighbour.hash) + (state.key() instanceof String ? 1 : 0);
            }
        }
        fetched += sum;
    }

    /** Adds the state of a key that has none in the table. */
    public void add(S state) {
        if (++size > slots.length / (slots.length < SPARSE_SLOTS ? 16 : 2)) {
            resize(slots.length * 2);
        }
        state.hash = hash(state.key()) | mark;
        place(state);
    }

    private void place(S state) {
        int home = state.hash >>> shift;
        for (int i = 0; i < REACH; i++) {
            int at = (home + i) & (slots.length - 1);
            if (tags[at] == 0) {
                tags[at] = tag(state.hash & ~MARK);
                slots[at] = state;
                return;
            }
        }
        overflow.put(state.key(), state);
    }

    /** Removes a state that is in the table, and unbinds it. */
    public void remove(S state) {
        if (!removeFromSlots(state)) {
            overflow.remove(state.key());
        }
        state.unbind();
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
            KeyEntry state = slots[at];
            if (state == null) {
                break;
            }
            if (((at - (state.hash >>> shift)) & mask) >= ((at - gap) & mask)) {
                slots[gap] = state;
                tags[gap] = tags[at];
                gap = at;
            }
        }
        slots[gap] = null;
        tags[gap] = 0;
    }

    private void resize(int capacity) {
        @Nullable KeyEntry[] oldSlots = slots;
        Map<Object, S> oldOverflow = overflow;
        slots = new KeyEntry[capacity];
        tags = new byte[capacity];
        shift = Integer.numberOfLeadingZeros(capacity - 1);
        overflow = new HashMap<>();
        forEach(oldSlots, oldOverflow, this::place);
    }

    /** Returns the number of keys. */
    public int size() {
        return size;
    }

    /** Takes the mark from all states at once. They must all have it. */
    void unmarkAll() {
        mark ^= MARK;
    }

    /** Gives a state the mark, and tells whether it lacked it. */
    boolean mark(KeyEntry state) {
        if ((state.hash & MARK) == mark) {
            return false;
        }
        state.hash ^= MARK;
        return true;
    }

    /** Counts the slots, which are a power of two. */
    int capacity() {
        return slots.length;
    }

    /** Returns the state in a slot, or null. */
    @SuppressWarnings("unchecked") // Only add stores states.
    @Nullable
    S at(int slot) {
        return (S) slots[slot];
    }

    /** Returns the states that are in no slot. */
    Collection<S> overflow() {
        return overflow.values();
    }

    /** Visits the states in no particular order. The action must not change the table. */
    public void forEach(Consumer<S> action) {
        forEach(slots, overflow, action);
    }

    @SuppressWarnings("unchecked") // Only add stores states.
    private void forEach(@Nullable KeyEntry[] states, Map<Object, S> others, Consumer<S> action) {
        for (KeyEntry state : states) {
            if (state != null) {
                action.accept((S) state);
            }
        }
        others.values().forEach(action);
    }
}
