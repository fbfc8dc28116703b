package io.mullion.triggers;

import io.mullion.codec.StoredId;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Window;
import java.time.ZoneId;

/** Fires when the watermark reaches the window's last millisecond, and again at each element that comes after. */
public final class EventTimeTrigger extends Trigger<Object, TimeWindow> {
    private EventTimeTrigger() {}

    /** Returns the trigger. It is the default of event-time windows. */
    public static EventTimeTrigger create() {
        return new EventTimeTrigger();
    }

    @Override
    public TriggerResult onElement(Object element, long timestamp, TimeWindow window, TriggerContext ctx) {
        return awaitEnd(window, ctx) ? TriggerResult.CONTINUE : TriggerResult.FIRE;
    }

    /** Sets a timer at the window's last millisecond, unless the watermark has reached it. Tells whether it did. */
    static boolean awaitEnd(Window window, TriggerContext ctx) {
        boolean ahead = window.maxTimestamp() > ctx.getCurrentWatermark();
        if (ahead) {
            ctx.registerEventTimeTimer(window.maxTimestamp());
        }
        return ahead;
    }

    @Override
    public TriggerResult onEventTime(long time, TimeWindow window, TriggerContext ctx) {
        return time == window.maxTimestamp() ? TriggerResult.FIRE : TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onProcessingTime(long time, TimeWindow window, TriggerContext ctx) {
        return TriggerResult.CONTINUE;
    }

    @Override
    public boolean canMerge() {
        return true;
    }

    @Override
    public void onMerge(TimeWindow window, OnMergeContext ctx) {
        awaitEnd(window, ctx);
    }

    @Override
    public void clear(TimeWindow window, TriggerContext ctx) {
        ctx.deleteEventTimeTimer(window.maxTimestamp());
    }

    @Override
    public StoredId getStoredId() {
        return StoredId.of("mullion.eventTime");
    }

    @Override
    public String toString() {
        return "EventTimeTrigger()";
    }

    @Override
    public String describe() {
        return Timers.EVENT.describeEnd();
    }

    @Override
    public String describeWait(TimeWindow window, TriggerContext ctx, ZoneId zone) throws Exception {
        return Timers.EVENT.end(window, ctx, zone);
    }
}
