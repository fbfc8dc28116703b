package io.mullion.triggers;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.Times;
import io.mullion.state.ValueState;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.windows.Window;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Objects;

/**
 * Fires when another trigger does, or when that one has kept an element waiting for a timeout on the clock. As in
 * Flink, every timer of the window fires it, the cleanup timer included.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public final class ProcessingTimeoutTrigger<T, W extends Window> extends Trigger<T, W> {
    private static final ValueStateDescriptor<Long> DEADLINE =
            new ValueStateDescriptor<>("ProcessingTimeoutTrigger.deadline", Long.class);

    private final Trigger<T, W> nested;
    private final long timeout;
    private final boolean reset;
    private final boolean clear;

    private ProcessingTimeoutTrigger(Trigger<T, W> nested, Duration timeout, boolean reset, boolean clear) {
        this.nested = Objects.requireNonNull(nested, "nestedTrigger");
        this.timeout = Times.positive(timeout, "A timeout trigger's timeout");
        this.reset = reset;
        this.clear = clear;
    }

    /** Returns a trigger whose timeout runs from the first waiting element, and then clears the nested trigger. */
    public static <T, W extends Window> ProcessingTimeoutTrigger<T, W> of(
            Trigger<T, W> nestedTrigger, Duration timeout) {
        return of(nestedTrigger, timeout, false, true);
    }

    /** Returns a trigger whose timeout may start again at each element, and may clear the nested trigger. */
    public static <T, W extends Window> ProcessingTimeoutTrigger<T, W> of(
            Trigger<T, W> nestedTrigger,
            Duration timeout,
            boolean resetTimerOnNewRecord,
            boolean shouldClearOnTimeout) {
        return new ProcessingTimeoutTrigger<>(nestedTrigger, timeout, resetTimerOnNewRecord, shouldClearOnTimeout);
    }

    @Override
    public TriggerResult onElement(T element, long timestamp, W window, TriggerContext ctx) throws Exception {
        TriggerResult result = nested.onElement(element, timestamp, window, ctx);
        if (result.isFire()) {
            clear(window, ctx);
            return result;
        }
        if (reset) {
            cancelTimeout(ctx);
        }
        ValueState<Long> deadline = ctx.getPartitionedState(DEADLINE);
        if (deadline.value() == null) {
            long time = Times.plus(ctx.getCurrentProcessingTime(), timeout);
            deadline.update(time);
            ctx.registerProcessingTimeTimer(time);
        }
        return result;
    }

    @Override
    public TriggerResult onEventTime(long time, W window, TriggerContext ctx) throws Exception {
        return fire(nested.onEventTime(time, window, ctx), window, ctx);
    }

    @Override
    public TriggerResult onProcessingTime(long time, W window, TriggerContext ctx) throws Exception {
        return fire(nested.onProcessingTime(time, window, ctx), window, ctx);
    }

    private TriggerResult fire(TriggerResult nestedResult, W window, TriggerContext ctx) throws Exception {
        if (clear) {
            clear(window, ctx);
        }
        return nestedResult.isPurge() ? TriggerResult.FIRE_AND_PURGE : TriggerResult.FIRE;
    }

    @Override
    public void clear(W window, TriggerContext ctx) throws Exception {
        cancelTimeout(ctx);
        nested.clear(window, ctx);
    }

    private static void cancelTimeout(TriggerContext ctx) throws IOException {
        ValueState<Long> deadline = ctx.getPartitionedState(DEADLINE);
        Long time = deadline.value();
        if (time != null) {
            ctx.deleteProcessingTimeTimer(time);
            deadline.clear();
        }
    }

    @Override
    public StoredId getStoredId() {
        return StoredId.of("mullion.timeout")
                .with("nested", nested.getStoredId())
                .with("timeout", timeout)
                .with("reset", reset)
                .with("clear", clear);
    }

    @Override
    public String toString() {
        return "ProcessingTimeoutTrigger(" + nested + ", " + Times.show(timeout) + ", reset=" + reset + ", clear="
                + clear + ")";
    }

    @Override
    public String describe() {
        return nested.describe() + "; also fires " + Times.show(timeout) + " on the clock after the "
                + (reset ? "last" : "first") + " element that waits";
    }

    @Override
    public String describeWait(W window, TriggerContext ctx, ZoneId zone) throws Exception {
        Long deadline = ctx.getPartitionedState(DEADLINE).value();
        return waitOf(nested, window, ctx, zone)
                + (deadline == null ? "" : "; times out " + Timers.CLOCK.at(deadline, ctx, zone));
    }
}
