package io.mullion.triggers;

import io.mullion.codec.StoredId;
import io.mullion.windows.Window;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes another trigger drop the window's contents each time it fires.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public final class PurgingTrigger<T, W extends Window> extends Trigger<T, W> {
    private final Trigger<T, W> nested;

    private PurgingTrigger(Trigger<T, W> nested) {
        this.nested = Objects.requireNonNull(nested, "nestedTrigger");
    }

    /** Returns a trigger that fires and purges whenever the given one fires. */
    public static <T, W extends Window> PurgingTrigger<T, W> of(Trigger<T, W> nestedTrigger) {
        return new PurgingTrigger<>(nestedTrigger);
    }

    /** Returns the trigger that decides when to fire. */
    public Trigger<T, W> getNestedTrigger() {
        return nested;
    }

    private static TriggerResult purging(TriggerResult result) {
        return result.isFire() ? TriggerResult.FIRE_AND_PURGE : result;
    }

    @Override
    public TriggerResult onElement(T element, long timestamp, W window, TriggerContext ctx) throws Exception {
        return purging(nested.onElement(element, timestamp, window, ctx));
    }

    @Override
    public TriggerResult onEventTime(long time, W window, TriggerContext ctx) throws Exception {
        return purging(nested.onEventTime(time, window, ctx));
    }

    @Override
    public TriggerResult onProcessingTime(long time, W window, TriggerContext ctx) throws Exception {
        return purging(nested.onProcessingTime(time, window, ctx));
    }

    @Override
    public boolean canMerge() {
        return nested.canMerge();
    }

    @Override
    public void onMerge(W window, OnMergeContext ctx) throws Exception {
        nested.onMerge(window, ctx);
    }

    @Override
    public void clear(W window, TriggerContext ctx) throws Exception {
        nested.clear(window, ctx);
    }

    @Override
    public StoredId getStoredId() {
        return StoredId.of("mullion.purging").with("nested", nested.getStoredId());
    }

    @Override
    public String toString() {
        return "PurgingTrigger(" + nested + ")";
    }

    @Override
    public String describe() {
        return nested.describe() + "; each firing empties the window";
    }

    @Override
    public @Nullable String describeWait(W window, TriggerContext ctx, ZoneId zone) throws Exception {
        return nested.describeWait(window, ctx, zone);
    }
}
