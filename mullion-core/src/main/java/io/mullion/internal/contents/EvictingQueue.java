package io.mullion.internal.contents;

import io.mullion.evictors.CountEvictor;
import io.mullion.evictors.TimeEvictor;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.util.Times;
import io.mullion.windows.Window;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a count or a time evictor leaves of a combinable function's input, as partial results, so that a firing does not
 * fold the elements again.
 *
 * <p>Each element has a position: its timestamp, or the number of its group in the order of arrival. Eviction removes
 * the positions that are at least {@code keep} below the largest. New positions gather in the back, which has one
 * total. When eviction reaches the back, it becomes a run, whose every entry holds the fold of itself and the entries
 * after it. The result is the fold of the back's total and the first entry of each run.
 *
 * <p>Cost: in order there is one run, as in two stacks, and amortised O(1) per element and firing. Out of order, runs
 * of like size are merged, which keeps both at O(log n).
 *
 * @param <T> the type of the elements
 */
public final class EvictingQueue<T> extends Contents<T> {
    private static final long BY_TIME = 0;

    /** With slight disorder there are never more runs than this, and they are gone before merging would pay. */
    private static final int UNMERGED_RUNS = 4;

    private final FoldContents<T> fold;
    private final long group;
    private final long keep;
    private final boolean after;
    private final Cell scratch = new Cell();
    private final Cell total = new Cell();

    /** A run that eviction has emptied. Its arrays can be the next back of any key. */
    private @Nullable SortedCells spare;

    private EvictingQueue(FoldContents<T> fold, long group, long keep, boolean after) {
        this.fold = fold;
        this.group = group;
        this.keep = keep;
        this.after = after;
    }

    /** For an evictor that keeps at least one element, in a window that fires only at multiples of {@code step}. */
    public static <T> EvictingQueue<T> of(CountEvictor<?> evictor, long step, FoldContents<T> fold) {
        CountGroupEvictor<T, Window> groups = CountGroupEvictor.of(evictor, step);
        return new EvictingQueue<>(fold, groups.group(), groups.kept(), evictor.isEvictAfter());
    }

    /** For an evictor that keeps at least one millisecond. */
    public static <T> EvictingQueue<T> of(TimeEvictor<?> evictor, FoldContents<T> fold) {
        return new EvictingQueue<>(fold, BY_TIME, evictor.getWindowSize(), evictor.isEvictAfter());
    }

    /** The contents of one window. As a cell, it holds the latest elements of one position, if {@code isOpen}. */
    private static final class WindowQueue extends Cell {
        boolean isOpen;
        long position;
        long largest = Long.MIN_VALUE;

        /** By count, the elements that the current group still takes. */
        long room;

        /** By time, whether the first element had no timestamp, which turns the evictor off. */
        boolean untimed;

        SortedCells back;

        /** The positions that came out of order. Kept apart, they pass few entries on the way to their place. */
        @Nullable
        SortedCells strays;

        final Cell backTotal = new Cell();
        final List<SortedCells> runs = new ArrayList<>(1);

        WindowQueue(SortedCells back) {
            this.back = back;
        }
    }

    private static WindowQueue queue(Cell cell) {
        return (WindowQueue) Objects.requireNonNull(cell.ref);
    }

    @Override
    public void open(Cell cell) throws Exception {
        WindowQueue queue = new WindowQueue(new SortedCells(fold, SortedCells.Extra.PARTIAL, 1));
        fold.open(queue.backTotal);
        cell.ref = queue;
    }

    @Override
    public void add(Cell cell, T element, long timestamp) throws Exception {
        WindowQueue queue = queue(cell);
        long position = queue.position;
        if (group != BY_TIME) {
            if (queue.room-- == 0) {
                queue.room = group - 1;
                position++;
            }
        } else {
            queue.untimed |= queue.largest == Long.MIN_VALUE && timestamp == Times.NONE;
            position = queue.untimed ? 0 : timestamp;
        }
        if (!queue.isOpen || position != queue.position) {
            seal(queue);
            fold.open(queue);
            queue.isOpen = true;
            queue.position = position;
            queue.largest = Math.max(queue.largest, position);
        }
        fold.add(queue, element, timestamp);
    }

    /** Moves the open position to the back. */
    private void seal(WindowQueue queue) throws Exception {
        if (queue.isOpen) {
            queue.isOpen = false;
            fold.merge(queue.backTotal, queue);
            if (!queue.back.last() || queue.back.key() < queue.position) {
                queue.back.append(queue.position, queue);
            } else {
                if (queue.strays == null) {
                    queue.strays = new SortedCells(fold, SortedCells.Extra.PARTIAL, 1 + queue.back.capacity() / 4);
                }
                mergeInto(queue.strays, queue.position, queue);
            }
        }
    }

    private void mergeInto(SortedCells cells, long position, Cell cell) throws Exception {
        if (cells.find(position)) {
            cells.load(scratch);
            fold.merge(scratch, cell);
            cells.store(scratch);
        } else {
            cells.insert(position, cell);
        }
    }

    @Override
    public boolean fire(Cell cell, Window window) throws Exception {
        WindowQueue queue = queue(cell);
        seal(queue);
        if (!after) {
            evict(queue);
        }
        fold.open(total);
        for (int i = 0; i < queue.runs.size(); i++) {
            SortedCells run = queue.runs.get(i);
            run.first();
            run.loadPartial(scratch);
            fold.merge(total, scratch);
        }
        if (!queue.back.isEmpty()) {
            fold.merge(total, queue.backTotal);
        }
        fold.fireEvicted(total, window);
        if (after) {
            evict(queue);
        }
        return true;
    }

    /** It passes over what a firing would evict, and merges all of the back, where a firing would first make that a run. */
    @Override
    public void preview(Cell cell, Window window, Copier copier) throws Exception {
        WindowQueue queue = queue(cell);
        long from = after ? Long.MIN_VALUE : cutoff(queue) + 1;
        Cell left = new Cell();
        fold.open(left);
        for (SortedCells run : queue.runs) {
            fold.mergePartial(run, from, left);
        }
        fold.mergeFrom(queue.back, from, left);
        if (queue.strays != null) {
            fold.mergeFrom(queue.strays, from, left);
        }
        if (queue.isOpen && queue.position >= from) {
            fold.merge(left, queue);
        }
        fold.fireEvicted(left, window);
    }

    /** Returns the last position that is due for eviction. */
    private long cutoff(WindowQueue queue) {
        return Times.plus(queue.largest, -keep);
    }

    private void evict(WindowQueue queue) throws Exception {
        long cutoff = cutoff(queue);
        for (int i = queue.runs.size() - 1; i >= 0; i--) {
            if (!trim(queue.runs.get(i), cutoff)) {
                SortedCells emptied = queue.runs.remove(i);
                spare = spare == null || emptied.capacity() > spare.capacity() ? emptied : spare;
            }
        }
        SortedCells back = queue.back;
        SortedCells strays = queue.strays;
        if (reaches(back, cutoff) || (strays != null && reaches(strays, cutoff))) {
            int size = back.size();
            boolean fits = spare != null && spare.capacity() >= size && spare.capacity() <= 2L * size + 4;
            queue.back = spare != null && fits
                    ? spare
                    : new SortedCells(fold, SortedCells.Extra.PARTIAL, size + size / 4 + 1);
            spare = null;
            fold.open(queue.backTotal);
            if (trim(back, cutoff)) {
                addRun(queue.runs, back);
            }
            queue.strays = null;
            if (strays != null && trim(strays, cutoff)) {
                addRun(queue.runs, strays);
            }
        }
    }

    private static boolean reaches(SortedCells cells, long cutoff) {
        return cells.first() && cells.key() <= cutoff;
    }

    /** Removes the entries up to the cutoff, and tells whether any are left. */
    private static boolean trim(SortedCells cells, long cutoff) {
        boolean more = cells.first();
        while (more && cells.key() <= cutoff) {
            more = cells.remove();
        }
        return more;
    }

    private void addRun(List<SortedCells> runs, SortedCells run) throws Exception {
        Cell moved = new Cell();
        while (runs.size() >= UNMERGED_RUNS && runs.get(runs.size() - 1).size() <= 2L * run.size()) {
            SortedCells older = runs.remove(runs.size() - 1);
            for (boolean more = older.first(); more; more = older.next()) {
                older.load(moved);
                mergeInto(run, older.key(), moved);
            }
        }
        run.last();
        fold.buildPartials(run, Long.MIN_VALUE);
        runs.add(run);
    }

    @Override
    public void absorb(Cell earlier, Cell later) {
        throw new UnsupportedOperationException("Queues are planned only for windows that do not merge.");
    }

    @Override
    public void write(Cell cell, DataOutput out, Storage<T> storage) throws IOException {
        WindowQueue queue = queue(cell);
        queue.back.write(fold, out, storage);
        out.writeBoolean(queue.strays != null);
        if (queue.strays != null) {
            queue.strays.write(fold, out, storage);
        }
        fold.write(queue.backTotal, out, storage);
        out.writeLong(queue.position);
        out.writeLong(queue.largest);
        out.writeLong(queue.room);
        out.writeBoolean(queue.untimed);
        out.writeBoolean(queue.isOpen);
        if (queue.isOpen) {
            fold.write(queue, out, storage);
        }
        out.writeInt(queue.runs.size());
        for (SortedCells run : queue.runs) {
            run.write(fold, out, storage);
        }
    }

    @Override
    public void read(Cell cell, DataInput in, Storage<T> storage) throws IOException {
        WindowQueue queue = new WindowQueue(SortedCells.read(fold, SortedCells.Extra.PARTIAL, in, storage));
        queue.strays = in.readBoolean() ? SortedCells.read(fold, SortedCells.Extra.PARTIAL, in, storage) : null;
        fold.read(queue.backTotal, in, storage);
        queue.position = in.readLong();
        queue.largest = in.readLong();
        queue.room = in.readLong();
        queue.untimed = in.readBoolean();
        queue.isOpen = in.readBoolean();
        if (queue.isOpen) {
            fold.read(queue, in, storage);
        }
        for (int left = in.readInt(); left > 0; left--) {
            SortedCells run = SortedCells.read(fold, SortedCells.Extra.PARTIAL, in, storage);
            run.last();
            try {
                fold.buildPartials(run, Long.MIN_VALUE);
            } catch (Exception e) {
                throw new IOException("The aggregate failed on its restored accumulators.", e);
            }
            queue.runs.add(run);
        }
        cell.ref = queue;
    }
}
