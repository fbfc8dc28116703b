package io.mullion.internal.aligned;

import io.mullion.internal.algorithm.AlgorithmWrapper;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.seam.WindowListing;
import io.mullion.internal.util.Phrases;
import io.mullion.internal.util.TimeDomain;
import io.mullion.internal.util.Times;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.TimeWindow;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Adds the early firings of a {@link WindowEndTrigger} with an interval to any layout of the aligned algorithm. As in that
 * trigger, a window has the earliest tick of the elements since its last firing, and fires then unless it has ended.
 *
 * <p>Cost: O(log n) for an element, and O(1) if earlier ones have covered its windows. The layout says what a firing costs.
 *
 * @param <T> the type of the elements
 * @param <S> the state of a key in the layout
 */
public final class EarlyFirings<T, S extends AlignedKey> extends AlgorithmWrapper<T, S, EarlyFirings.Key<S>> {
    /** The tick of a processing-time window that has new elements but ends before their tick. A flush must know it. */
    private static final long AFTER_THE_END = PendingTicks.NONE - 1;

    private final AlignedAlgorithm<T, S> layout;
    private final WindowRules<T, TimeWindow> rules;
    private final Slicer slicer;
    private final long interval;
    private final TimeDomain tickDomain;

    // The times that have the tick asked for last. Most elements have the same, and this spares them a division.
    private long recentFrom = Long.MAX_VALUE;
    private long recentTick = Long.MIN_VALUE;

    private EarlyFirings(AlignedAlgorithm<T, S> layout, WindowEndTrigger trigger) {
        super(layout);
        this.layout = layout;
        this.rules = layout.rules;
        this.slicer = layout.slicer;
        this.interval = trigger.getEarlyInterval().orElseThrow().toMillis();
        this.tickDomain = trigger.isEarlyByClock() ? TimeDomain.PROCESSING : TimeDomain.EVENT;
    }

    /** Wraps one of the layouts of this package. The trigger has an interval, and no count that matters. */
    public static <T> Algorithm<T, ?> around(Algorithm<T, ?> layout, WindowEndTrigger trigger) {
        return new EarlyFirings<>((AlignedAlgorithm<T, ?>) layout, trigger);
    }

    /**
     * A key with the ticks of its windows. Any of windows that have ended go at the next change.
     *
     * @param <S> the inner state
     */
    public static final class Key<S extends AlignedKey> extends AlgorithmWrapper.Key<S> {
        private final PendingTicks ticks = new PendingTicks();

        // An element within these windows changes nothing, unless its tick is earlier than this one. They are not
        // stored.
        private long coveredFrom;
        private long coveredTo;
        private long coveredTick = PendingTicks.NONE;

        private Key(S state) {
            super(state);
        }

        private S state() {
            return unbound();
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
        long tick = tickAfter(
                tickDomain == TimeDomain.EVENT
                        ? Math.max(timestamp, Times.plus(rules.now(), 1))
                        : rules.progress.clock);
        if (tick >= key.coveredTick && slice.firstWindow() >= key.coveredFrom && slice.lastWindow() <= key.coveredTo) {
            return needsRescheduling;
        }
        long before = key.ticks.earliest();
        setTick(key, slice, tick);
        return needsRescheduling || key.ticks.earliest() != before;
    }

    private long tickAfter(long time) {
        if (time < recentFrom || time > recentTick) {
            recentFrom = Times.plus(time, -Math.floorMod(time, interval));
            recentTick = Math.min(Times.lastOfInterval(time, interval), AFTER_THE_END);
        }
        return recentTick;
    }

    private void setTick(Key<S> key, Slice slice, long tick) {
        long from = slice.firstWindow();
        long to = slice.lastWindow();
        if (from > to) {
            return;
        }
        if (tickDomain == TimeDomain.PROCESSING) {
            // A tick in event time is always taken before its window ends.
            key.ticks.dropBefore(layout.nextFiring(key.state()));
        }
        boolean joins = tick >= key.coveredTick && from <= key.coveredTo && to >= key.coveredFrom;
        long firstNew = joins && from >= key.coveredFrom ? key.coveredTo + 1 : from;
        long passed = tickDomain == rules.domain ? tick : rules.now();
        long open = slicer.firstWindow(firstNew, to, last -> last > passed);
        skip(key, firstNew, open - 1);
        key.ticks.set(open, to, tick);
        key.coveredFrom = joins ? Math.min(from, key.coveredFrom) : from;
        key.coveredTo = joins ? Math.max(to, key.coveredTo) : to;
        key.coveredTick = tick;
    }

    /** Notes that windows with new elements will not fire before their end. */
    private void skip(Key<S> key, long from, long to) {
        if (!rules.eventTime && rules.policy.flush()) {
            key.ticks.set(from, to, AFTER_THE_END);
        }
    }

    @Override
    protected long ownWake(Key<S> key, TimeDomain domain) {
        long tick = key.ticks.earliest();
        return domain != tickDomain
                        || tick == PendingTicks.NONE
                        || layout.nextFiring(key.state()) == AlignedKey.NO_WINDOW
                ? NEVER
                : tick;
    }

    /** Once time has leapt past a window's end, an early result would only repeat the final one. */
    @Override
    protected void wakeOwn(Key<S> key, long time) {
        S state = key.bound();
        key.coveredTick = PendingTicks.NONE;
        key.ticks.dropBefore(layout.nextFiring(state));
        boolean fired = false;
        for (PendingTicks.Run due : key.ticks.takeDue(time)) {
            long open = slicer.firstWindow(due.first(), due.last(), last -> last > rules.now());
            skip(key, due.first(), open - 1);
            for (long number = open; number <= due.last(); number++) {
                layout.fireEarly(state, number);
                fired = true;
            }
        }
        if (fired) {
            layout.afterEarlyFirings(state);
        }
    }

    /** A window that has had no element since its early firing is finished. */
    @Override
    public void close(Key<S> key) {
        layout.close(key.bound(), number -> key.ticks.tickOf(number) != PendingTicks.NONE);
    }

    @Override
    public void list(Key<S> key, WindowListing listing) {
        S state = key.bound();
        for (long number = layout.nextCleanup(state);
                number != AlignedKey.NO_WINDOW;
                number = layout.following(state, number + 1)) {
            TimeWindow window = slicer.window(number);
            long tick = number < layout.nextFiring(state) ? PendingTicks.NONE : key.ticks.tickOf(number);
            rules.list(window, () -> describeWait(window, tick, listing), listing);
        }
    }

    private String describeWait(TimeWindow window, long tick, WindowListing listing) {
        boolean inEventTime = tickDomain == TimeDomain.EVENT;
        long now = inEventTime ? rules.progress.watermark : rules.progress.clock;
        return Phrases.end(rules.eventTime, window.maxTimestamp(), rules.now(), listing.zone)
                + (tick >= AFTER_THE_END ? "" : Phrases.early(inEventTime, tick, now, listing.zone));
    }

    @Override
    public void write(Key<S> key, DataOutput out, Storage<T> storage) throws IOException {
        super.write(key, out, storage);
        key.ticks.write(out);
    }

    @Override
    public Key<S> read(DataInput in, Storage<T> storage) throws IOException {
        Key<S> key = super.read(in, storage);
        key.ticks.read(in);
        return key;
    }
}
