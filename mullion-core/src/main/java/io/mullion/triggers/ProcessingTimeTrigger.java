package io.mullion.triggers;

import io.mullion.codec.StoredId;
import io.mullion.windows.TimeWindow;
import java.time.ZoneId;

/** Fires when the clock reaches the window's last millisecond. */
public final class ProcessingTimeTrigger extends Trigger<Object, TimeWindow> {
    private ProcessingTimeTrigger() {}

    /** Returns the trigger. It is the default of processing-time windows. */
    public static ProcessingTimeTrigger create() {
        return new ProcessingTimeTrigger();
    }

    @Override
    public TriggerResult onElement(Object element, long timestamp, TimeWindow window, TriggerContext ctx) {
        ctx.registerProcessingTimeTimer(window.maxTimestamp());
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onEventTime(long time, TimeWindow window, TriggerContext ctx) {
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onProcessingTime(long time, TimeWindow window, TriggerContext ctx) {
        return TriggerResult.FIRE;
    }

    @Override
    public boolean canMerge() {
        return true;
    }

    @Override
    public void onMerge(TimeWindow window, OnMergeContext ctx) {
        if (window.maxTimestamp() > ctx.getCurrentProcessingTime()) {
            ctx.registerProcessingTimeTimer(window.maxTimestamp());
        }
    }

    @Override
    public void clear(TimeWindow window, TriggerContext ctx) {
        ctx.deleteProcessingTimeTimer(window.maxTimestamp());
    }

    @Override
    public StoredId getStoredId() {
        return StoredId.of("mullion.processingTime");
    }

    @Override
    public String toString() {
        return "ProcessingTimeTrigger()";
    }

    @Override
    public String describe() {
        return Timers.CLOCK.describeEnd();
    }

    @Override
    public String describeWait(TimeWindow window, TriggerContext ctx, ZoneId zone) throws Exception {
        return Timers.CLOCK.end(window, ctx, zone);
    }
}
