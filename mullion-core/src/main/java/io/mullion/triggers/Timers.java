package io.mullion.triggers;

import io.mullion.triggers.Trigger.TriggerContext;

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
}
