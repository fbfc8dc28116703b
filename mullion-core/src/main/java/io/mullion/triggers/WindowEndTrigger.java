package io.mullion.triggers;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.Phrases;
import io.mullion.internal.util.Times;
import io.mullion.state.ReducingState;
import io.mullion.state.ReducingStateDescriptor;
import io.mullion.windows.Window;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Fires once at the window's end, whatever came before. It can also fire early, and fires again for late elements. Each
 * early or late firing includes an element that the one before did not.
 */
public final class WindowEndTrigger extends Trigger<Object, Window> {
    private static final ReducingStateDescriptor<Long> UNSEEN =
            new ReducingStateDescriptor<>("WindowEndTrigger.unseen", Long::sum, Long.class);
    private static final ReducingStateDescriptor<Long> TICK =
            new ReducingStateDescriptor<>("WindowEndTrigger.tick", Math::min, Long.class);
    private static final long NEVER = Long.MAX_VALUE;

    private final Timers end;
    private final long earlyCount;
    private final Timers ticks;
    private final long interval;
    private final long lateCount;

    private WindowEndTrigger(Timers end, long earlyCount, Timers ticks, long interval, long lateCount) {
        this.end = end;
        this.earlyCount = earlyCount;
        this.ticks = ticks;
        this.interval = interval;
        this.lateCount = lateCount;
    }

    /** Returns a trigger that fires when the watermark reaches the window's end, and at each element after that. */
    public static WindowEndTrigger inEventTime() {
        return new WindowEndTrigger(Timers.EVENT, NEVER, Timers.EVENT, NEVER, 1);
    }

    /** Returns a trigger that fires when the clock reaches the window's end. */
    public static WindowEndTrigger inProcessingTime() {
        return new WindowEndTrigger(Timers.CLOCK, NEVER, Timers.CLOCK, NEVER, 1);
    }

    /** Returns this trigger with an early firing whenever so many elements have come since the last. */
    public WindowEndTrigger withEarlyFirings(long count) {
        return new WindowEndTrigger(end, checked(count), ticks, interval, lateCount);
    }

    /** Returns this trigger with an early firing as its kind of time reaches the multiple of an interval that follows an element. */
    public WindowEndTrigger withEarlyFirings(Duration every) {
        return ticking(end, every);
    }

    /** Returns this trigger with an early firing as the clock reaches the multiple of an interval that follows an element. */
    public WindowEndTrigger withEarlyFiringsByClock(Duration every) {
        return ticking(Timers.CLOCK, every);
    }

    /** Returns this trigger with a late firing only for every so many elements, and for the rest when the window expires. */
    public WindowEndTrigger withLateFirings(long count) {
        return new WindowEndTrigger(end, earlyCount, ticks, interval, checked(count));
    }

    /** Tells whether it waits for the watermark, and not for the clock. */
    public boolean isEventTime() {
        return end == Timers.EVENT;
    }

    /** Returns after how many elements it fires early, if a count does that. */
    public OptionalLong getEarlyCount() {
        return earlyCount == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(earlyCount);
    }

    /** Returns the time between early firings, if it has an interval. */
    public Optional<Duration> getEarlyInterval() {
        return interval == Long.MAX_VALUE ? Optional.empty() : Optional.of(Duration.ofMillis(interval));
    }

    /** Tells whether that interval passes on the clock, and not in event time. */
    public boolean isEarlyByClock() {
        return ticks == Timers.CLOCK;
    }

    /** Returns after how many late elements it fires. */
    public long getLateCount() {
        return lateCount;
    }

    private WindowEndTrigger ticking(Timers kind, Duration every) {
        if (interval != NEVER) {
            throw new IllegalStateException("The trigger already has an interval for early firings. Give it only one.");
        }
        return new WindowEndTrigger(
                end, earlyCount, kind, Times.positive(every, "The interval of early firings"), lateCount);
    }

    private static long checked(long count) {
        if (count <= 0) {
            throw new IllegalArgumentException(
                    "A firing cannot come every " + count + " elements. Make it at least 1.");
        }
        return count;
    }

    @Override
    public TriggerResult onElement(Object element, long timestamp, Window window, TriggerContext ctx) throws Exception {
        boolean ahead = awaitEnd(window, ctx);
        ReducingState<Long> unseen = ctx.getPartitionedState(UNSEEN);
        unseen.add(1L);
        if (Objects.requireNonNull(unseen.get()) >= (ahead ? earlyCount : lateCount)) {
            return fire(ctx);
        }
        if (ahead && interval != NEVER) {
            long time = ticks == Timers.CLOCK
                    ? ctx.getCurrentProcessingTime()
                    : Math.max(Times.required(timestamp), Times.plus(ctx.getCurrentWatermark(), 1));
            awaitTick(Times.lastOfInterval(time, interval), window, ctx);
        }
        return TriggerResult.CONTINUE;
    }

    /** Sets the timer of the window's end, unless the watermark has passed it. Tells whether it did. */
    private boolean awaitEnd(Window window, TriggerContext ctx) {
        if (end == Timers.EVENT) {
            return EventTimeTrigger.awaitEnd(window, ctx);
        }
        ctx.registerProcessingTimeTimer(window.maxTimestamp());
        return true;
    }

    /** Only the earliest tick has a timer, and that never shares its time with the window's end or cleanup. */
    private void awaitTick(long time, Window window, TriggerContext ctx) throws Exception {
        ReducingState<Long> tick = ctx.getPartitionedState(TICK);
        Long known = tick.get();
        if ((known == null || time < known) && (ticks != end || time < window.maxTimestamp())) {
            forgetTick(ctx);
            tick.add(time);
            ticks.set(time, ctx);
        }
    }

    private void forgetTick(TriggerContext ctx) throws Exception {
        ReducingState<Long> tick = ctx.getPartitionedState(TICK);
        Long time = tick.get();
        if (time != null) {
            ticks.delete(time, ctx);
            tick.clear();
        }
    }

    @Override
    public TriggerResult onEventTime(long time, Window window, TriggerContext ctx) throws Exception {
        return onTimer(Timers.EVENT, time, window, ctx);
    }

    @Override
    public TriggerResult onProcessingTime(long time, Window window, TriggerContext ctx) throws Exception {
        return onTimer(Timers.CLOCK, time, window, ctx);
    }

    private TriggerResult onTimer(Timers kind, long time, Window window, TriggerContext ctx) throws Exception {
        if (kind == end && time == window.maxTimestamp()) {
            return fire(ctx);
        }
        // Once time has leapt past the end, an early result would only repeat the final one.
        boolean due = kind == ticks
                && Objects.equals(ctx.getPartitionedState(TICK).get(), time)
                && end.now(ctx) < window.maxTimestamp();
        return due || (ctx.isCleanupTimer() && ctx.getPartitionedState(UNSEEN).get() != null)
                ? fire(ctx)
                : TriggerResult.CONTINUE;
    }

    private TriggerResult fire(TriggerContext ctx) throws Exception {
        ctx.getPartitionedState(UNSEEN).clear();
        forgetTick(ctx);
        return TriggerResult.FIRE;
    }

    @Override
    public boolean canMerge() {
        return true;
    }

    @Override
    public void onMerge(Window window, OnMergeContext ctx) throws Exception {
        awaitEnd(window, ctx);
        ctx.mergePartitionedState(UNSEEN);
        ctx.mergePartitionedState(TICK);
        Long tick = ctx.getPartitionedState(TICK).get();
        if (tick != null) {
            ticks.set(tick, ctx);
        }
    }

    @Override
    public void clear(Window window, TriggerContext ctx) throws Exception {
        end.delete(window.maxTimestamp(), ctx);
        forgetTick(ctx);
        ctx.getPartitionedState(UNSEEN).clear();
    }

    @Override
    public StoredId getStoredId() {
        StoredId id = StoredId.of("mullion.windowEnd")
                .with("eventTime", end == Timers.EVENT)
                .with("lateCount", lateCount);
        id = earlyCount == NEVER ? id : id.with("earlyCount", earlyCount);
        return interval == NEVER
                ? id
                : id.with("earlyInterval", interval).with("earlyInEventTime", ticks == Timers.EVENT);
    }

    @Override
    public String toString() {
        return "WindowEndTrigger(" + end + (earlyCount == NEVER ? "" : ", early " + earlyCount)
                + (interval == NEVER ? "" : ", early " + Times.show(interval) + " of " + ticks)
                + (lateCount == 1 ? "" : ", late " + lateCount) + ")";
    }

    @Override
    public String describe() {
        return end.describeEnd()
                + (earlyCount == NEVER ? "" : ", and early after " + Phrases.elements(earlyCount))
                + (interval == NEVER
                        ? ""
                        : ", and early every " + Times.show(interval) + " of " + ticks + " that brings an element")
                + (lateCount == 1 ? "" : ", and late after " + Phrases.elements(lateCount));
    }

    @Override
    public String describeWait(Window window, TriggerContext ctx, ZoneId zone) throws Exception {
        long unseen = Objects.requireNonNullElse(ctx.getPartitionedState(UNSEEN).get(), 0L);
        if (end == Timers.EVENT && window.maxTimestamp() <= ctx.getCurrentWatermark()) {
            return lateCount == 1
                    ? end.end(window, ctx, zone)
                    : "has ended; for a late firing it " + Phrases.count(unseen, lateCount);
        }
        Long tick = ctx.getPartitionedState(TICK).get();
        return end.end(window, ctx, zone)
                + (earlyCount == NEVER ? "" : "; for an early firing it " + Phrases.count(unseen, earlyCount))
                + (tick == null ? "" : Phrases.early(ticks == Timers.EVENT, tick, ticks.now(ctx), zone));
    }
}
