package io.mullion.triggers;

import io.mullion.windows.Window;

/** A trigger that ignores timers. */
abstract class UntimedTrigger<T, W extends Window> extends Trigger<T, W> {
    @Override
    public TriggerResult onEventTime(long time, W window, TriggerContext ctx) {
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onProcessingTime(long time, W window, TriggerContext ctx) {
        return TriggerResult.CONTINUE;
    }
}
