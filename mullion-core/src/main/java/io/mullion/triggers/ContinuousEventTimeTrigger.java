package io.mullion.triggers;

import io.mullion.internal.util.Times;
import io.mullion.windows.Window;
import java.time.Duration;

/**
 * Fires each time the watermark passes a multiple of an interval, at the window's end, and at each element after that.
 * On the global window the ticks stop at the final watermark, which fires it once more.
 *
 * @param <W> the type of the windows
 */
public final class ContinuousEventTimeTrigger<W extends Window> extends ContinuousTrigger<W> {
    private ContinuousEventTimeTrigger(Duration interval) {
        super(Timers.EVENT, interval);
    }

    /** Returns a trigger with this interval, which is at least 1 ms. */
    public static <W extends Window> ContinuousEventTimeTrigger<W> of(Duration interval) {
        return new ContinuousEventTimeTrigger<>(interval);
    }

    @Override
    public TriggerResult onElement(Object element, long timestamp, W window, TriggerContext ctx) throws Exception {
        if (!EventTimeTrigger.awaitEnd(window, ctx)) {
            return TriggerResult.FIRE;
        }
        // Ticks from the start of time up to any real watermark would never end.
        startTicking(Times.required(timestamp), window, ctx);
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onEventTime(long time, W window, TriggerContext ctx) throws Exception {
        boolean endless = window.maxTimestamp() == Long.MAX_VALUE && ctx.getCurrentWatermark() == Long.MAX_VALUE;
        return endless && time != Long.MAX_VALUE ? TriggerResult.CONTINUE : onTimer(time, window, ctx);
    }

    @Override
    public TriggerResult onProcessingTime(long time, W window, TriggerContext ctx) {
        return TriggerResult.CONTINUE;
    }
}
