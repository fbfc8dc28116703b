package io.mullion.internal.aligned;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.assigners.WindowGrid;
import io.mullion.functions.Callback;
import io.mullion.internal.algorithm.AlgorithmWrapper;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.Preview;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.seam.WindowListing;
import io.mullion.internal.util.Phrases;
import io.mullion.internal.util.TimeDomain;
import io.mullion.internal.util.Times;
import io.mullion.windows.EndlessFillException;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Fires the windows of a grid that end without an element, from a key's first window on. It stops an expiry after a window
 * with elements, and at the end of the input after the key's last such window.
 *
 * <p>Cost: O(log n) per element and per empty window, for n gaps that have not been filled yet.
 *
 * @param <T> the type of the elements
 * @param <S> the state of a key in the inner algorithm
 */
public final class EmptyWindowFiller<T, S extends KeyState> extends AlgorithmWrapper<T, S, EmptyWindowFiller.Key<S>> {
    private static final long MAX_GAP = 1_000_000;

    private final WindowRules<T, TimeWindow> rules;
    private final Slicer slicer;
    private final Callback<TimeWindow> fireEmpty;

    /** Wraps an algorithm. {@code fireEmpty} gives the window function what it sees of a window without elements. */
    public EmptyWindowFiller(
            Algorithm<T, S> inner,
            WindowRules<T, TimeWindow> rules,
            AlignedWindowAssigner assigner,
            Callback<TimeWindow> fireEmpty) {
        super(inner);
        this.rules = rules;
        this.slicer = new Slicer(assigner, rules.progress);
        this.fireEmpty = fireEmpty;
    }

    /**
     * A key with its runs of windows that have elements. The first run leaves when the gap after it has been filled.
     *
     * @param <S> the inner state
     */
    public static final class Key<S extends KeyState> extends AlgorithmWrapper.Key<S> {
        /** From the number of a run's first window to that of the window after its last. Runs do not touch. */
        private final TreeMap<Long, Long> runs = new TreeMap<>();

        /** The windows that fired empty and still are, until the window function has been told of their cleanup. */
        private final TreeSet<Long> kept = new TreeSet<>();

        /** No window whose last millisecond is this or earlier is still to be filled. */
        private long through = Long.MIN_VALUE;

        private Key(S state) {
            super(state);
        }
    }

    @Override
    protected Key<S> wrap(S state) {
        return new Key<>(state);
    }

    @Override
    public boolean add(Key<S> key, T element, long timestamp) throws Exception {
        boolean needsRescheduling = inner.add(key.bound(), element, timestamp);
        Slice slice = slicer.sliceAt(rules.eventTime ? timestamp : rules.now());
        Map.Entry<Long, Long> before = key.runs.floorEntry(slice.firstWindow());
        if (slice.firstWindow() > slice.lastWindow() || (before != null && before.getValue() > slice.lastWindow())) {
            return needsRescheduling;
        }
        TimeWindow newest = slicer.window(slice.lastWindow());
        if (rules.isExpired(newest.maxTimestamp())) {
            return needsRescheduling;
        }
        long first = before != null && before.getValue() >= slice.firstWindow() ? before.getKey() : slice.firstWindow();
        long after = slicer.grid().first(newest.getEnd());
        for (Long next; (next = key.runs.ceilingKey(first)) != null && next <= after; ) {
            after = Math.max(after, Objects.requireNonNull(key.runs.remove(next)));
        }
        key.runs.put(first, after);
        key.kept.subSet(slice.firstWindow(), true, slice.lastWindow(), true).clear();
        key.through = Math.max(key.through, rules.eventTime ? rules.now() : rules.progress.clockPassed());
        return true;
    }

    /** Returns the first window after the first run that has not ended. */
    private long cursor(Key<S> key) {
        long after = key.runs.firstEntry().getValue();
        return slicer.window(after).maxTimestamp() > key.through
                ? after
                : slicer.grid().first(key.through + 1);
    }

    @Override
    protected long ownWake(Key<S> key, TimeDomain domain) {
        if (domain != rules.domain || (key.runs.isEmpty() && key.kept.isEmpty())) {
            return NEVER;
        }
        return Math.min(
                nextCleanup(key),
                key.runs.isEmpty() ? Long.MAX_VALUE : slicer.window(cursor(key)).maxTimestamp());
    }

    private long nextCleanup(Key<S> key) {
        return key.kept.isEmpty()
                ? Long.MAX_VALUE
                : rules.cleanupTime(slicer.window(key.kept.first()).maxTimestamp());
    }

    @Override
    protected void wakeOwn(Key<S> key, long time) {
        if (key.kept.isEmpty() || nextCleanup(key) > time) {
            fillNext(key, time);
        }
        while (!key.kept.isEmpty() && nextCleanup(key) <= time) {
            rules.expire(key.innermost(), slicer.window(Objects.requireNonNull(key.kept.pollFirst())));
        }
    }

    /** Tells whether a window after the first run lies in the gap that is filled. */
    private boolean mayFill(Key<S> key, long number) {
        Long nextRun = key.runs.higherKey(key.runs.firstKey());
        return (nextRun != null ? number < nextRun : rules.progress.watermark != Long.MAX_VALUE)
                && slicer.window(number).getEnd() <= latestEnd(key);
    }

    private long quietSince(Key<S> key) {
        return slicer.grid().end(key.runs.firstEntry().getValue() - 1);
    }

    private long latestEnd(Key<S> key) {
        return Times.plus(quietSince(key), rules.policy.expiry());
    }

    private void fillNext(Key<S> key, long time) {
        WindowGrid grid = slicer.grid();
        long number = cursor(key);
        TimeWindow window = slicer.window(number);
        if (!mayFill(key, number)) {
            key.runs.pollFirstEntry();
            return;
        }
        try {
            Long nextRun = key.runs.higherKey(key.runs.firstKey());
            long reach = Math.min(latestEnd(key), Times.plus(rules.now(), 1));
            if ((nextRun == null || number + MAX_GAP < nextRun) && grid.end(number + MAX_GAP) <= reach) {
                throw new EndlessFillException(quietSince(key), nextRun == null ? reach : grid.start(nextRun));
            }
            key.through = time;
            rules.begin(key.innermost(), window, Timing.ON_TIME);
            fireEmpty.accept(window);
        } catch (Exception e) {
            throw Failure.of(e, key.key(), window);
        }
        if (rules.hasFunction()) {
            key.kept.add(number);
        }
    }

    @Override
    public boolean isEmpty(Key<S> key) {
        return key.runs.isEmpty() && key.kept.isEmpty() && super.isEmpty(key);
    }

    /** Of the empty windows it lists only the next, since the others depend on elements to come. */
    @Override
    public void list(Key<S> key, WindowListing listing) {
        super.list(key, listing);
        if (!key.runs.isEmpty()) {
            TimeWindow window = slicer.window(cursor(key));
            if (mayFill(key, cursor(key))) {
                listing.add(
                        window,
                        () -> "is empty so far, and "
                                + Phrases.end(rules.eventTime, window.maxTimestamp(), rules.now(), listing.zone));
            }
        }
    }

    /** It offers the same empty window as {@link #list}. */
    @Override
    public void preview(Key<S> key, Preview preview) {
        super.preview(key, preview);
        if (!key.runs.isEmpty() && mayFill(key, cursor(key))) {
            rules.preview(key.innermost(), slicer.window(cursor(key)), fireEmpty, preview);
        }
    }

    @Override
    public void write(Key<S> key, DataOutput out, Storage<T> storage) throws IOException {
        super.write(key, out, storage);
        out.writeLong(key.through);
        out.writeInt(key.runs.size());
        for (Map.Entry<Long, Long> run : key.runs.entrySet()) {
            out.writeLong(run.getKey());
            out.writeLong(run.getValue());
        }
        out.writeInt(key.kept.size());
        for (long number : key.kept) {
            out.writeLong(number);
        }
    }

    @Override
    public Key<S> read(DataInput in, Storage<T> storage) throws IOException {
        Key<S> key = super.read(in, storage);
        key.through = in.readLong();
        for (int left = in.readInt(); left > 0; left--) {
            key.runs.put(in.readLong(), in.readLong());
        }
        for (int left = in.readInt(); left > 0; left--) {
            key.kept.add(in.readLong());
        }
        return key;
    }
}
