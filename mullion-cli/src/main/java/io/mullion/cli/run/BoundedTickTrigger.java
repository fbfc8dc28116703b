package io.mullion.cli.run;

import io.mullion.cli.spec.Durations;
import io.mullion.codec.StoredId;
import io.mullion.table.error.DataException;
import io.mullion.table.value.TimePrinter;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.Window;
import java.time.Duration;
import java.time.ZoneId;

/** The trigger of {@code every:DUR} in event time, which refuses a step of time that would tick without end. */
final class BoundedTickTrigger extends Trigger<Object, Window> {
    /** As many as {@code --fill} allows empty windows. */
    private static final long MOST_TICKS = 1_000_000;

    private final ContinuousEventTimeTrigger<Window> ticks;
    private final transient TimePrinter times;

    BoundedTickTrigger(Duration interval, ZoneId zone) {
        this.ticks = ContinuousEventTimeTrigger.of(interval);
        this.times = new TimePrinter(zone);
    }

    @Override
    public TriggerResult onEventTime(long time, Window window, TriggerContext ctx) throws Exception {
        // The end of the input ticks no global window.
        long reach = Math.min(ctx.getCurrentWatermark(), window.maxTimestamp());
        if (reach != Long.MAX_VALUE && (reach - time) / ticks.getInterval() > MOST_TICKS) {
            throw new DataException("--trigger every:" + Durations.spell(Duration.ofMillis(ticks.getInterval()))
                    + " would fire one window more than a million times from " + times.print(time) + " to "
                    + times.print(reach)
                    + ". Correct the row's time if it is wrong, use a longer interval,"
                    + " or use --early DUR, which fires only after new rows.");
        }
        return ticks.onEventTime(time, window, ctx);
    }

    @Override
    public TriggerResult onElement(Object element, long timestamp, Window window, TriggerContext ctx) throws Exception {
        return ticks.onElement(element, timestamp, window, ctx);
    }

    @Override
    public TriggerResult onProcessingTime(long time, Window window, TriggerContext ctx) {
        return ticks.onProcessingTime(time, window, ctx);
    }

    @Override
    public boolean canMerge() {
        return ticks.canMerge();
    }

    @Override
    public void onMerge(Window window, OnMergeContext ctx) throws Exception {
        ticks.onMerge(window, ctx);
    }

    @Override
    public void clear(Window window, TriggerContext ctx) throws Exception {
        ticks.clear(window, ctx);
    }

    @Override
    public StoredId getStoredId() {
        return ticks.getStoredId();
    }

    @Override
    public String toString() {
        return ticks.toString();
    }

    @Override
    public String describe() {
        return ticks.describe();
    }

    @Override
    public String describeWait(Window window, TriggerContext ctx, ZoneId zone) throws Exception {
        return ticks.describeWait(window, ctx, zone);
    }
}
