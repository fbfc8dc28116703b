package io.mullion.internal.collections;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes each state that a table has now exactly once, while the table goes on changing. A state must be taken before it
 * leaves the table. A table has one sweep at a time, which must be done or given up before the next.
 *
 * <p>Removals and resizes move states, also into slots that the sweep has passed. So it goes round until none is left.
 *
 * <p>Cost: O(1) to begin and for each step, and no memory for a key that has a slot.
 *
 * @param <S> the state of a key
 */
public final class KeySweep<S extends KeyEntry> {
    /** The neighbouring slots that one step visits. */
    private static final int GROUP = 8;

    private final KeyTable<S> table;
    private final ArrayDeque<S> overflow = new ArrayDeque<>();
    private int left;
    private int capacity;

    /** The groups that this round has visited. */
    private int visited;

    /** Begins with the states that the table has. */
    public KeySweep(KeyTable<S> table) {
        this.table = table;
        this.left = table.size();
        table.unmarkAll();
    }

    /** Tells whether all have been taken. */
    public boolean isDone() {
        return left == 0;
    }

    /** Takes a state out of its turn. Returns false if it has been taken, or has come since the sweep began. */
    public boolean take(S state) {
        if (!table.mark(state)) {
            return false;
        }
        left--;
        return true;
    }

    /** Takes the next few states, or perhaps none, and gives them to an action that does not change the table. */
    public void step(Consumer<S> action) {
        if (capacity != table.capacity()) {
            capacity = table.capacity();
            visited = 0;
        }
        if (!overflow.isEmpty()) {
            offer(overflow.remove(), action);
        } else if (visited == capacity / GROUP) {
            overflow.addAll(table.overflow());
            visited = 0;
        } else {
            int first = scatter(visited++, capacity / GROUP) * GROUP;
            for (int slot = first; slot < first + GROUP; slot++) {
                offer(table.at(slot), action);
            }
        }
    }

    /**
     * Strides by the golden ratio. In the table's own order, keys that are read back would fill a growing table from one
     * end, and collide.
     */
    private static int scatter(int index, int groups) {
        int stride = 0x9E3779B9 >>> Integer.numberOfLeadingZeros(groups - 1) | 1;
        return index * stride & (groups - 1);
    }

    private void offer(@Nullable S state, Consumer<S> action) {
        if (state != null && take(state)) {
            action.accept(state);
        }
    }

    /** Takes all that are left, and does nothing with them. */
    public void giveUp() {
        if (left > 0) {
            table.forEach(this::take);
        }
    }
}
