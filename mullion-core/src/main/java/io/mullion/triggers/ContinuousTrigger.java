package io.mullion.triggers;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.Times;
import io.mullion.state.ReducingState;
import io.mullion.state.ReducingStateDescriptor;
import io.mullion.windows.Window;
import java.time.Duration;
import java.time.ZoneId;

/** A trigger that ticks at each multiple of an interval, up to the window's last millisecond, in some kind of time. */
abstract class ContinuousTrigger<W extends Window> extends Trigger<Object, W> {
    private static final ReducingStateDescriptor<Long> TICK =
            new ReducingStateDescriptor<>("ContinuousTrigger.tick", Math::min, Long.class);

    private final Timers timers;
    private final long interval;

    ContinuousTrigger(Timers timers, Duration interval) {
        this.timers = timers;
        this.interval = Times.positive(interval, "A continuous trigger's interval");
    }

    /** Returns the milliseconds from one tick to the next. */
    public long getInterval() {
        return interval;
    }

    final void startTicking(long time, W window, TriggerContext ctx) throws Exception {
        if (ctx.getPartitionedState(TICK).get() == null) {
            tickAfter(time - time % interval, window, ctx);
        }
    }

    final TriggerResult onTimer(long time, W window, TriggerContext ctx) throws Exception {
        if (time == window.maxTimestamp()) {
            return TriggerResult.FIRE;
        }
        ReducingState<Long> state = ctx.getPartitionedState(TICK);
        Long tick = state.get();
        if (tick == null || tick != time) {
            return TriggerResult.CONTINUE;
        }
        state.clear();
        tickAfter(time, window, ctx);
        return TriggerResult.FIRE;
    }

    private void tickAfter(long time, W window, TriggerContext ctx) throws Exception {
        long tick = Math.min(Times.plus(time, interval), window.maxTimestamp());
        ctx.getPartitionedState(TICK).add(tick);
        timers.set(tick, ctx);
    }

    @Override
    public boolean canMerge() {
        return true;
    }

    @Override
    public void onMerge(W window, OnMergeContext ctx) throws Exception {
        ctx.mergePartitionedState(TICK);
        Long tick = ctx.getPartitionedState(TICK).get();
        if (tick != null) {
            timers.set(tick, ctx);
        }
    }

    @Override
    public void clear(W window, TriggerContext ctx) throws Exception {
        ReducingState<Long> state = ctx.getPartitionedState(TICK);
        Long tick = state.get();
        if (tick != null) {
            timers.delete(tick, ctx);
            state.clear();
        }
    }

    @Override
    public StoredId getStoredId() {
        return StoredId.of("mullion.continuous")
                .with("eventTime", timers == Timers.EVENT)
                .with("interval", interval);
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + "(" + Times.show(interval) + ")";
    }

    @Override
    public String describe() {
        return "fires every " + Times.show(interval) + " of " + timers + ", and at the window's end";
    }

    @Override
    public String describeWait(W window, TriggerContext ctx, ZoneId zone) throws Exception {
        Long tick = ctx.getPartitionedState(TICK).get();
        return tick == null || tick >= window.maxTimestamp()
                ? timers.end(window, ctx, zone)
                : "fires " + timers.at(tick, ctx, zone);
    }
}
