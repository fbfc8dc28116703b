package io.mullion.triggers;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredId;
import io.mullion.functions.DeltaFunction;
import io.mullion.state.ValueState;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.windows.Window;
import java.time.ZoneId;
import java.util.Objects;

/**
 * Fires at an element that is further than a threshold from the one that last fired, or at first from the window's
 * first element.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public final class DeltaTrigger<T, W extends Window> extends UntimedTrigger<T, W> {
    private static final String STATE = "DeltaTrigger.element";

    private final double threshold;
    private final DeltaFunction<T> delta;
    private final ValueStateDescriptor<T> remembered;

    private DeltaTrigger(double threshold, DeltaFunction<T> delta, ValueStateDescriptor<T> remembered) {
        this.threshold = threshold;
        this.delta = Objects.requireNonNull(delta, "deltaFunction");
        this.remembered = remembered;
    }

    /** Returns a trigger that fires when the delta is greater than {@code threshold}. */
    @SuppressWarnings("unchecked") // Object stands for a class that is not known.
    public static <T, W extends Window> DeltaTrigger<T, W> of(double threshold, DeltaFunction<T> deltaFunction) {
        return new DeltaTrigger<>(threshold, deltaFunction, new ValueStateDescriptor<>(STATE, (Class<T>) Object.class));
    }

    /** Creates the trigger of {@link #of(double, DeltaFunction)}, with a codec that stores the remembered element. */
    public static <T, W extends Window> DeltaTrigger<T, W> of(
            double threshold, DeltaFunction<T> deltaFunction, Codec<T> codec) {
        return new DeltaTrigger<>(threshold, deltaFunction, new ValueStateDescriptor<>(STATE, codec));
    }

    @Override
    public TriggerResult onElement(T element, long timestamp, W window, TriggerContext ctx) throws Exception {
        ValueState<T> state = ctx.getPartitionedState(remembered);
        T last = state.value();
        boolean fire = last != null && delta.getDelta(last, element) > threshold;
        if (fire || last == null) {
            state.update(element);
        }
        return fire ? TriggerResult.FIRE : TriggerResult.CONTINUE;
    }

    @Override
    public void clear(W window, TriggerContext ctx) {
        ctx.getPartitionedState(remembered).clear();
    }

    @Override
    public StoredId getStoredId() {
        return StoredId.of("mullion.deltaTrigger").with("threshold", threshold);
    }

    @Override
    public String toString() {
        return "DeltaTrigger(" + threshold + ")";
    }

    @Override
    public String describe() {
        return "fires at an element that differs by more than " + threshold + " from the one that last fired";
    }

    @Override
    public String describeWait(W window, TriggerContext ctx, ZoneId zone) throws Exception {
        return describe();
    }
}
