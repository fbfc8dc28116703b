package io.mullion.internal.aligned;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The time of each window's next early firing, by the window's number. It is a sparse segment tree, so that an element
 * sets the tick of all its windows at once, however their ticks differ.
 *
 * <p>Invariant: a window's tick is the earliest on its path from the root, and each node has a tick or a child.
 *
 * <p>Cost: O(log n) to change a range and for each range that is taken, where n numbers lie between the first and the last
 * window with a tick.
 */
final class PendingTicks {
    /** Stands for no tick. It is later than any. */
    static final long NONE = Long.MAX_VALUE;

    /** The windows from {@code first} through {@code last}, which have one tick. */
    record Run(long first, long last, long tick) {}

    private static final class Node {
        /** The tick of all the node's windows, but for those that have an earlier one further down. */
        long tick = NONE;

        long earliest = NONE;

        @Nullable
        Node low;

        @Nullable
        Node high;

        boolean isLeaf() {
            return low == null && high == null;
        }
    }

    private @Nullable Node root;

    // The numbers that the root spans. Their count is a power of two, and the first is a multiple of it.
    private long first;
    private long last;

    long earliest() {
        return earliest(root);
    }

    long tickOf(long number) {
        long tick = NONE;
        long start = first;
        long end = last;
        for (Node node = number < first || number > last ? null : root; node != null; ) {
            tick = Math.min(tick, node.tick);
            long middle = middle(start, end);
            if (number <= middle) {
                node = node.low;
                end = middle;
            } else {
                node = node.high;
                start = middle + 1;
            }
        }
        return tick;
    }

    /** Gives a tick to the windows from {@code from} through {@code to}, but for those that have an earlier one. */
    void set(long from, long to, long tick) {
        if (from > to) {
            return;
        }
        if (root == null) {
            first = from;
            last = from;
        }
        while (from < first || to > last) {
            grow();
        }
        root = set(root, first, last, from, to, tick);
    }

    /** Removes the ticks that are due by a time, and returns them in the order of their windows. */
    List<Run> takeDue(long time) {
        List<Run> due = new ArrayList<>(2);
        root = takeDue(root, first, last, time, due);
        shrink();
        return due;
    }

    /** Removes the ticks of the windows before this one. */
    void dropBefore(long number) {
        root = dropBefore(root, first, last, number);
        shrink();
    }

    private void grow() {
        long width = ((last - first) << 1) | 1;
        long start = width == -1 ? Long.MIN_VALUE : first & ~width;
        if (root != null) {
            Node parent = new Node();
            parent.low = start == first ? root : null;
            parent.high = start == first ? null : root;
            root = settle(parent);
        }
        first = start;
        last = start + width;
    }

    private void shrink() {
        while (root != null && root.tick == NONE && (root.low == null || root.high == null)) {
            if (root.high == null) {
                last = middle(first, last);
                root = root.low;
            } else {
                first = middle(first, last) + 1;
                root = root.high;
            }
        }
    }

    private static @Nullable Node set(@Nullable Node node, long start, long end, long from, long to, long tick) {
        if (to < start || from > end || (node != null && node.tick <= tick)) {
            return node;
        }
        if (from <= start && end <= to) {
            return setAll(node, tick);
        }
        Node split = node != null ? node : new Node();
        long middle = middle(start, end);
        split.low = set(split.low, start, middle, from, to, tick);
        split.high = set(split.high, middle + 1, end, from, to, tick);
        return settle(split);
    }

    private static Node setAll(@Nullable Node node, long tick) {
        Node whole = node != null ? node : new Node();
        whole.tick = Math.min(whole.tick, tick);
        if (tick <= whole.earliest) {
            whole.earliest = tick;
            whole.low = null;
            whole.high = null;
        }
        return whole;
    }

    private static @Nullable Node takeDue(@Nullable Node node, long start, long end, long time, List<Run> due) {
        if (node == null || node.earliest > time) {
            return node;
        }
        if (node.isLeaf()) {
            append(due, start, end, node.tick);
            return null;
        }
        pushDown(node);
        long middle = middle(start, end);
        node.low = takeDue(node.low, start, middle, time, due);
        node.high = takeDue(node.high, middle + 1, end, time, due);
        return settle(node);
    }

    private static @Nullable Node dropBefore(@Nullable Node node, long start, long end, long number) {
        if (node == null || start >= number) {
            return node;
        }
        if (end < number) {
            return null;
        }
        pushDown(node);
        long middle = middle(start, end);
        node.low = dropBefore(node.low, start, middle, number);
        node.high = dropBefore(node.high, middle + 1, end, number);
        return settle(node);
    }

    private static void pushDown(Node node) {
        if (node.tick != NONE) {
            node.low = setAll(node.low, node.tick);
            node.high = setAll(node.high, node.tick);
            node.tick = NONE;
        }
    }

    /** Brings a node up to date with its children, and returns it unless it is empty. */
    private static @Nullable Node settle(Node node) {
        Node low = node.low;
        Node high = node.high;
        if (low != null && high != null && low.isLeaf() && high.isLeaf() && low.tick == high.tick) {
            node.tick = Math.min(node.tick, low.tick);
            node.low = null;
            node.high = null;
        }
        node.earliest = Math.min(node.tick, Math.min(earliest(node.low), earliest(node.high)));
        return node.earliest == NONE ? null : node;
    }

    private static long earliest(@Nullable Node node) {
        return node == null ? NONE : node.earliest;
    }

    private static long middle(long start, long end) {
        return start + ((end - start) >>> 1);
    }

    private static void append(List<Run> runs, long start, long end, long tick) {
        Run before = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (before != null && before.last == start - 1 && before.tick == tick) {
            runs.set(runs.size() - 1, new Run(before.first, end, tick));
        } else {
            runs.add(new Run(start, end, tick));
        }
    }

    private static void gather(@Nullable Node node, long start, long end, long above, List<Run> runs) {
        long tick = node == null ? above : Math.min(above, node.tick);
        if (node != null && !node.isLeaf()) {
            long middle = middle(start, end);
            gather(node.low, start, middle, tick, runs);
            gather(node.high, middle + 1, end, tick, runs);
        } else if (tick != NONE) {
            append(runs, start, end, tick);
        }
    }

    void write(DataOutput out) throws IOException {
        List<Run> runs = new ArrayList<>();
        gather(root, first, last, NONE, runs);
        out.writeInt(runs.size());
        for (Run run : runs) {
            out.writeLong(run.first);
            out.writeLong(run.last);
            out.writeLong(run.tick);
        }
    }

    void read(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            set(in.readLong(), in.readLong(), in.readLong());
        }
    }
}
