package io.mullion.triggers;

import io.mullion.internal.util.Phrases;
import io.mullion.triggers.Trigger.TriggerContext;
import io.mullion.windows.Window;
import java.time.ZoneId;

/** A trigger's timers in one kind of time. */
enum Timers {
    EVENT,
    CLOCK;

    long now(TriggerContext ctx) {
        return this == EVENT ? ctx.getCurrentWatermark() : ctx.getCurrentProcessingTime();
    }

    void set(long time, TriggerContext ctx) {
        if (this == EVENT) {
            ctx.registerEventTimeTimer(time);
        } else {
            ctx.registerProcessingTimeTimer(time);
        }
    }

    void delete(long time, TriggerContext ctx) {
        if (this == EVENT) {
            ctx.deleteEventTimeTimer(time);
        } else {
            ctx.deleteProcessingTimeTimer(time);
        }
    }

    @Override
    public String toString() {
        return this == EVENT ? "event time" : "processing time";
    }

    /** Returns "at watermark ..., now ...", or the same for the clock. */
    String at(long time, TriggerContext ctx, ZoneId zone) {
        return Phrases.at(this == EVENT, time, now(ctx), zone);
    }

    /** Says that a window fires at its end, or has ended. */
    String end(Window window, TriggerContext ctx, ZoneId zone) {
        return Phrases.end(this == EVENT, window.maxTimestamp(), now(ctx), zone);
    }

    String describeEnd() {
        return "fires when the " + (this == EVENT ? "watermark" : "clock") + " reaches the window's end";
    }
}
