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
    private static final class Line extends Cell {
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

        Line(SortedCells back) {
            this.back = back;
        }
    }

    private static Line line(Cell cell) {
        return (Line) Objects.requireNonNull(cell.ref);
    }

    @Override
    public void open(Cell cell) throws Exception {
        Line line = new Line(new SortedCells(fold, SortedCells.Extra.PARTIAL, 1));
        fold.open(line.backTotal);
        cell.ref = line;
    }

    @Override
    public void add(Cell cell, T element, long timestamp) throws Exception {
        Line line = line(cell);
        long position = line.position;
        if (group != BY_TIME) {
            if (line.room-- == 0) {
                line.room = group - 1;
                position++;
            }
        } else {
            line.untimed |= line.largest == Long.MIN_VALUE && timestamp == Times.NONE;
            position = line.untimed ? 0 : timestamp;
        }
        if (!line.isOpen || position != line.position) {
            seal(line);
            fold.open(line);
            line.isOpen = true;
            line.position = position;
            line.largest = Math.max(line.largest, position);
        }
        fold.add(line, element, timestamp);
    }

    /** Moves the open position to the back. */
    private void seal(Line line) throws Exception {
        if (line.isOpen) {
            line.isOpen = false;
            fold.merge(line.backTotal, line);
            if (!line.back.last() || line.back.key() < line.position) {
                line.back.append(line.position, line);
            } else {
                if (line.strays == null) {
                    line.strays = new SortedCells(fold, SortedCells.Extra.PARTIAL, 1 + line.back.capacity() / 4);
                }
                mergeInto(line.strays, line.position, line);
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
        Line line = line(cell);
        seal(line);
        if (!after) {
            evict(line);
        }
        fold.open(total);
        for (int i = 0; i < line.runs.size(); i++) {
            SortedCells run = line.runs.get(i);
            run.first();
            run.loadPartial(scratch);
            fold.merge(total, scratch);
        }
        if (!line.back.isEmpty()) {
            fold.merge(total, line.backTotal);
        }
        fold.fireEvicted(total, window);
        if (after) {
            evict(line);
        }
        return true;
    }

    /** It passes over what a firing would evict, and merges all of the back, where a firing would first make that a run. */
    @Override
    public void preview(Cell cell, Window window, Copier copier) throws Exception {
        Line line = line(cell);
        long from = after ? Long.MIN_VALUE : cutoff(line) + 1;
        Cell left = new Cell();
        fold.open(left);
        for (SortedCells run : line.runs) {
            fold.mergePartial(run, from, left);
        }
        fold.mergeFrom(line.back, from, left);
        if (line.strays != null) {
            fold.mergeFrom(line.strays, from, left);
        }
        if (line.isOpen && line.position >= from) {
            fold.merge(left, line);
        }
        fold.fireEvicted(left, window);
    }

    /** Returns the last position that is due for eviction. */
    private long cutoff(Line line) {
        return Times.plus(line.largest, -keep);
    }

    private void evict(Line line) throws Exception {
        long cutoff = cutoff(line);
        for (int i = line.runs.size() - 1; i >= 0; i--) {
            if (!trim(line.runs.get(i), cutoff)) {
                SortedCells emptied = line.runs.remove(i);
                spare = spare == null || emptied.capacity() > spare.capacity() ? emptied : spare;
            }
        }
        SortedCells back = line.back;
        SortedCells strays = line.strays;
        if (reaches(back, cutoff) || (strays != null && reaches(strays, cutoff))) {
            int size = back.size();
            boolean fits = spare != null && spare.capacity() >= size && spare.capacity() <= 2L * size + 4;
            line.back = spare != null && fits
                    ? spare
                    : new SortedCells(fold, SortedCells.Extra.PARTIAL, size + size / 4 + 1);
            spare = null;
            fold.open(line.backTotal);
            if (trim(back, cutoff)) {
                addRun(line.runs, back);
            }
            line.strays = null;
            if (strays != null && trim(strays, cutoff)) {
                addRun(line.runs, strays);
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
        Line line = line(cell);
        line.back.write(fold, out, storage);
        out.writeBoolean(line.strays != null);
        if (line.strays != null) {
            line.strays.write(fold, out, storage);
        }
        fold.write(line.backTotal, out, storage);
        out.writeLong(line.position);
        out.writeLong(line.largest);
        out.writeLong(line.room);
        out.writeBoolean(line.untimed);
        out.writeBoolean(line.isOpen);
        if (line.isOpen) {
            fold.write(line, out, storage);
        }
        out.writeInt(line.runs.size());
        for (SortedCells run : line.runs) {
            run.write(fold, out, storage);
        }
    }

    @Override
    public void read(Cell cell, DataInput in, Storage<T> storage) throws IOException {
        Line line = new Line(SortedCells.read(fold, SortedCells.Extra.PARTIAL, in, storage));
        line.strays = in.readBoolean() ? SortedCells.read(fold, SortedCells.Extra.PARTIAL, in, storage) : null;
        fold.read(line.backTotal, in, storage);
        line.position = in.readLong();
        line.largest = in.readLong();
        line.room = in.readLong();
        line.untimed = in.readBoolean();
        line.isOpen = in.readBoolean();
        if (line.isOpen) {
            fold.read(line, in, storage);
        }
        for (int left = in.readInt(); left > 0; left--) {
            SortedCells run = SortedCells.read(fold, SortedCells.Extra.PARTIAL, in, storage);
            run.last();
            try {
                fold.buildPartials(run, Long.MIN_VALUE);
            } catch (Exception e) {
                throw new IOException("The aggregate failed on its restored accumulators.", e);
            }
            line.runs.add(run);
        }
        cell.ref = line;
    }
}
