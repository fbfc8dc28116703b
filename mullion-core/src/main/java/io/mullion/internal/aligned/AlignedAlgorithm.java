package io.mullion.internal.aligned;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.contents.Contents;
import io.mullion.internal.contents.SortedCells;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.Preview;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.seam.WindowListing;
import io.mullion.internal.util.TimeDomain;
import io.mullion.internal.util.Times;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;

/**
 * When the windows of a grid take elements, fire and are cleaned up. Subclasses decide how their contents are laid out.
 *
 * <p>A key has no timer per window, only two cursors that walk over its windows with contents and skip all others. So a
 * watermark that leaps costs nothing for the empty time that it passes.
 *
 * @param <T> the type of the elements
 * @param <S> the state of a key
 */
abstract class AlignedAlgorithm<T, S extends AlignedKey> implements Algorithm<T, S> {
    final WindowRules<T, TimeWindow> rules;
    final Contents<T> contents;
    final Slicer slicer;
    final Cell scratch = new Cell();

    private final SortedCells.Extra extra;

    /** A slice in event time that was lately some key's newest, unless there is a listener. */
    private Slice latest = Slice.NONE;

    AlignedAlgorithm(WindowRules<T, TimeWindow> rules, AlignedWindowAssigner assigner, SortedCells.Extra extra) {
        this.rules = rules;
        this.contents = rules.contents;
        this.slicer = new Slicer(assigner, rules.progress);
        this.extra = extra;
    }

    /** Adds an element to the windows of its slice, from the number {@code from} on. */
    abstract void store(S key, Slice slice, long from, T element, long timestamp) throws Exception;

    /** Fires a window that has contents. */
    abstract void fire(S key, long number, TimeWindow window, Timing timing) throws Exception;

    /** Returns what offers the key's windows with contents to a preview. It is given their numbers in order. */
    abstract LongConsumer previewer(S key, Preview preview);

    /** Returns the first window with contents from this number on, or {@code NO_WINDOW}. */
    abstract long following(S key, long number);

    /** Drops what only this window and earlier ones need. */
    abstract void dropThrough(S key, long number);

    /** As {@link #store}, for a slice whose oldest window has ended. */
    void storeBehind(S key, Slice slice, long from, T element, long timestamp) throws Exception {
        store(key, slice, from, element, timestamp);
    }

    /** Fires the windows from {@code from} up to {@code to}, excluded, newest first. They have ended. */
    void fireLate(S key, long from, long to) throws Exception {
        for (long number = to - 1; number >= from; number--) {
            fire(key, number, slicer.window(number), Timing.LATE);
        }
    }

    /** Returns the first window with contents that has not ended, or {@code NO_WINDOW}. */
    final long nextFiring(S key) {
        return key instanceof AlignedKey.WithCursors cursors ? cursors.nextFiring : firstWindow(key);
    }

    /** Returns the first window with contents, which is no later than {@link #nextFiring}. */
    final long nextCleanup(S key) {
        return key instanceof AlignedKey.WithCursors cursors ? cursors.nextCleanup : firstWindow(key);
    }

    /** A key without cursors has a slice for each window, and keeps none after its end. */
    private long firstWindow(S key) {
        long start = key.cells != null && key.cells.first() ? key.cells.key() : key.newest;
        return start == Times.NONE
                ? AlignedKey.NO_WINDOW
                : slicer.sliceAt(start).firstWindow();
    }

    /** Moves the cursors back to these windows, unless they are there or earlier. */
    private static void rewind(AlignedKey key, long firing, long cleanup) {
        if (key instanceof AlignedKey.WithCursors cursors) {
            cursors.nextFiring = Math.min(cursors.nextFiring, firing);
            cursors.nextCleanup = Math.min(cursors.nextCleanup, cleanup);
        }
    }

    /** Is called when a tick has fired its windows, which still take elements. */
    void afterEarlyFirings(S key) {}

    @Override
    public final boolean add(S key, T element, long timestamp) throws Exception {
        Slice slice = latest;
        // Nearly all elements go this way, which is short so that callers inline it.
        if (key.newest == slice.start()
                && slice.contains(timestamp)
                && slice.firstFiring() > rules.progress.watermark) {
            try {
                store(key, slice, slice.firstWindow(), element, timestamp);
            } catch (Exception e) {
                throw Failure.of(e, key.key(), slicer.window(slice.lastWindow()));
            }
            return false;
        }
        return addAnywhere(key, element, timestamp);
    }

    private boolean addAnywhere(S key, T element, long timestamp) throws Exception {
        long now = rules.now();
        Slice slice = slicer.sliceAt(rules.eventTime ? timestamp : now);
        if (slice.firstWindow() > slice.lastWindow()) {
            rules.skip(key, element, timestamp);
            return true;
        }
        if (!rules.eventTime) {
            ((AlignedKey.Clocked) key).unreported++;
        }
        try {
            if (rules.listenerOf(key) != null) {
                announce(key, slice, element, timestamp);
            }
            if (slice.firstFiring() <= now && (rules.eventTime || !rules.progress.tickPending)) {
                addBehind(key, slice, element, timestamp);
                return true;
            }
            if (rules.eventTime && !rules.hasListener() && slice.start() == key.newest) {
                latest = slice;
            }
            boolean isFirst = slice.firstWindow() < nextFiring(key);
            store(key, slice, slice.firstWindow(), element, timestamp);
            if (isFirst) {
                rewind(key, slice.firstWindow(), slice.firstWindow());
            }
            return isFirst;
        } catch (Exception e) {
            throw Failure.of(e, key.key(), slicer.window(slice.lastWindow()));
        }
    }

    /** Newest first, as the assigner gives them. */
    private void announce(S key, Slice slice, T element, long timestamp) {
        for (long number = slice.lastWindow(); number >= slice.firstWindow(); number--) {
            TimeWindow window = slicer.window(number);
            if (!rules.isExpired(window.maxTimestamp())) {
                rules.assigned(key, element, timestamp, window);
            }
        }
    }

    /** On the clock, the oldest window is at its last millisecond: it opens anew, and fires at the next tick. */
    private void addBehind(S key, Slice slice, T element, long timestamp) throws Exception {
        long kept = slicer.firstWindow(slice.firstWindow(), slice.lastWindow(), last -> !rules.isExpired(last));
        if (kept > slice.lastWindow()) {
            rules.skip(key, element, timestamp);
            return;
        }
        if (kept > slice.firstWindow()) {
            rules.missed(slice.firstFiring());
        }
        long ahead = rules.eventTime ? slicer.firstWindow(kept, slice.lastWindow(), last -> last > rules.now()) : kept;
        storeBehind(key, slice, kept, element, timestamp);
        rewind(key, ahead <= slice.lastWindow() ? ahead : AlignedKey.NO_WINDOW, kept);
        if (kept < ahead) {
            fireLate(key, kept, ahead);
        }
    }

    @Override
    public final void wake(S key, TimeDomain domain, long time) {
        if (key instanceof AlignedKey.WithCursors cursors) {
            while (cursors.nextCleanup < cursors.nextFiring && cleanupTime(cursors.nextCleanup) <= time) {
                cleanUp(key, cursors.nextCleanup, slicer.window(cursors.nextCleanup));
            }
        }
        long number = nextFiring(key);
        if (number == AlignedKey.NO_WINDOW) {
            return;
        }
        TimeWindow window = slicer.window(number);
        if (window.maxTimestamp() <= time) {
            report(key, number, window, Timing.ON_TIME);
            end(key, number, window);
        }
    }

    /** Only processing-time windows can still be open, and they have no lateness. */
    @Override
    public final void close(S key) {
        close(key, number -> true);
    }

    /** Ends all windows, and fires those whose numbers are said to be unfinished. */
    final void close(S key, LongPredicate unfinished) {
        for (long number = nextFiring(key); number != AlignedKey.NO_WINDOW; number = nextFiring(key)) {
            TimeWindow window = slicer.window(number);
            if (unfinished.test(number)) {
                report(key, number, window, Timing.EARLY);
            }
            end(key, number, window);
        }
    }

    /** Fires a window that has contents and has not ended. The windows of one tick come oldest first. */
    final void fireEarly(S key, long number) {
        report(key, number, slicer.window(number), Timing.EARLY);
    }

    private void report(S key, long number, TimeWindow window, Timing timing) {
        try {
            fire(key, number, window, timing);
        } catch (Exception e) {
            throw Failure.of(e, key.key(), window);
        }
        if (!rules.eventTime && number == nextFiring(key)) {
            ((AlignedKey.Clocked) key).unreported = 0;
        }
    }

    /** Moves on from the window that was next to fire. */
    private void end(S key, long number, TimeWindow window) {
        if (rules.lateness == 0) {
            cleanUp(key, number, window);
        }
        if (key instanceof AlignedKey.WithCursors cursors) {
            cursors.nextFiring = rules.lateness == 0 ? cursors.nextCleanup : following(key, number + 1);
        }
    }

    /** Takes the first window with contents. */
    private void cleanUp(S key, long number, TimeWindow window) {
        dropThrough(key, number);
        if (key instanceof AlignedKey.WithCursors cursors) {
            cursors.nextCleanup = following(key, number + 1);
        }
        rules.expire(key, window);
    }

    private long cleanupTime(long number) {
        return rules.cleanupTime(slicer.window(number).maxTimestamp());
    }

    /** Drops the sorted cells whose keys are below a bound. */
    final void dropCells(S key, long bound) {
        SortedCells cells = key.cells;
        if (cells == null) {
            return;
        }
        cells.first();
        while (cells.key() < bound) {
            cells.load(scratch);
            contents.drop(scratch);
            if (!cells.remove()) {
                key.cells = null;
                return;
            }
        }
    }

    /** Returns the key's sorted cells, to which the caller adds one if there are none. */
    final SortedCells cellsOf(S key) {
        if (key.cells == null) {
            key.cells = new SortedCells(contents, extra, 1);
        }
        return key.cells;
    }

    /** Fires the sorted cell whose key is {@code cellKey}. */
    final void fireCell(S key, long cellKey, TimeWindow window, Timing timing) {
        rules.fire(key, window, timing, cellAt(key, cellKey));
    }

    /** Loads the sorted cell whose key is {@code cellKey} into the scratch cell, and returns that. */
    final Cell cellAt(S key, long cellKey) {
        SortedCells cells = Objects.requireNonNull(key.cells);
        cells.findNumber(cellKey);
        cells.load(scratch);
        return scratch;
    }

    @Override
    public final long nextWake(S key, TimeDomain domain) {
        if (domain != rules.domain) {
            return NEVER;
        }
        long first = nextCleanup(key);
        if (first == AlignedKey.NO_WINDOW) {
            return NEVER;
        }
        long firing = nextFiring(key);
        long cleanup = first < firing ? cleanupTime(first) : Long.MAX_VALUE;
        return firing == AlignedKey.NO_WINDOW
                ? cleanup
                : Math.min(cleanup, slicer.window(firing).maxTimestamp());
    }

    @Override
    public final boolean isEmpty(S key) {
        return nextCleanup(key) == AlignedKey.NO_WINDOW && key.userState == null;
    }

    @Override
    public final long unreported(S key) {
        return key instanceof AlignedKey.Clocked clocked ? clocked.unreported : 0;
    }

    @Override
    public final void list(S key, WindowListing listing) {
        for (long number = nextCleanup(key); number != AlignedKey.NO_WINDOW; number = following(key, number + 1)) {
            rules.list(slicer.window(number), listing);
        }
    }

    @Override
    public final void preview(S key, Preview preview) {
        LongConsumer previewer = previewer(key, preview);
        for (long number = nextCleanup(key);
                number != AlignedKey.NO_WINDOW && preview.wantsMore();
                number = following(key, number + 1)) {
            previewer.accept(number);
        }
    }

    /** Returns a key without the fields that only sliding windows need. */
    final AlignedKey plainKey() {
        return rules.eventTime ? new AlignedKey.WithCursors() : new AlignedKey.Clocked();
    }

    @Override
    public void write(S key, DataOutput out, Storage<T> storage) throws IOException {
        rules.scope.write(key, out, storage);
        out.writeLong(nextFiring(key));
        out.writeLong(nextCleanup(key));
        if (!rules.eventTime) {
            out.writeLong(unreported(key));
        }
        out.writeBoolean(key.cells != null);
        if (key.cells != null) {
            key.cells.write(contents, out, storage);
        }
        out.writeLong(key.newest);
        if (key.newest != Times.NONE) {
            contents.write(key, out, storage);
        }
    }

    @Override
    public S read(DataInput in, Storage<T> storage) throws IOException {
        S key = newKey();
        rules.scope.read(key, in, storage);
        rewind(key, in.readLong(), in.readLong());
        if (!rules.eventTime) {
            ((AlignedKey.Clocked) key).unreported = in.readLong();
        }
        key.cells = in.readBoolean() ? SortedCells.read(contents, extra, in, storage) : null;
        key.newest = in.readLong();
        if (key.newest != Times.NONE) {
            contents.read(key, in, storage);
        }
        return key;
    }
}
