package io.mullion.triggers;

import io.mullion.windows.Window;
import java.time.Duration;

/**
 * Fires each time the clock passes a multiple of an interval, and when it reaches the window's last millisecond. It
 * never fires on the watermark.
 *
 * @param <W> the type of the windows
 */
public final class ContinuousProcessingTimeTrigger<W extends Window> extends ContinuousTrigger<W> {
    private ContinuousProcessingTimeTrigger(Duration interval) {
        super(Timers.CLOCK, interval);
    }

    /** Returns a trigger with this interval, which is at least 1 ms. */
    public static <W extends Window> ContinuousProcessingTimeTrigger<W> of(Duration interval) {
        return new ContinuousProcessingTimeTrigger<>(interval);
    }

    @Override
    public TriggerResult onElement(Object element, long timestamp, W window, TriggerContext ctx) throws Exception {
        startTicking(ctx.getCurrentProcessingTime(), window, ctx);
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onEventTime(long time, W window, TriggerContext ctx) {
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onProcessingTime(long time, W window, TriggerContext ctx) throws Exception {
        return onTimer(time, window, ctx);
    }
}
