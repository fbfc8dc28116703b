package io.mullion.triggers;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.Phrases;
import io.mullion.state.ReducingState;
import io.mullion.state.ReducingStateDescriptor;
import io.mullion.windows.Window;
import java.time.ZoneId;
import java.util.Objects;

/**
 * Fires at every n-th element of a window, and at no other time: not at the window's end either.
 *
 * @param <W> the type of the windows
 */
public final class CountTrigger<W extends Window> extends UntimedTrigger<Object, W> {
    private static final ReducingStateDescriptor<Long> COUNT =
            new ReducingStateDescriptor<>("CountTrigger.count", Long::sum, Long.class);

    private final long maxCount;

    private CountTrigger(long maxCount) {
        this.maxCount = maxCount;
    }

    /** Returns a trigger that fires every {@code maxCount} elements, which is at least 1. */
    public static <W extends Window> CountTrigger<W> of(long maxCount) {
        if (maxCount <= 0) {
            throw new IllegalArgumentException("A count trigger's count is " + maxCount + ". Make it at least 1.");
        }
        return new CountTrigger<>(maxCount);
    }

    /** Returns the number of elements from one firing to the next. */
    public long getMaxCount() {
        return maxCount;
    }

    @Override
    public TriggerResult onElement(Object element, long timestamp, W window, TriggerContext ctx) throws Exception {
        ReducingState<Long> count = ctx.getPartitionedState(COUNT);
        count.add(1L);
        if (Objects.requireNonNull(count.get()) < maxCount) {
            return TriggerResult.CONTINUE;
        }
        count.clear();
        return TriggerResult.FIRE;
    }

    @Override
    public boolean canMerge() {
        return true;
    }

    @Override
    public void onMerge(W window, OnMergeContext ctx) {
        ctx.mergePartitionedState(COUNT);
    }

    @Override
    public void clear(W window, TriggerContext ctx) {
        ctx.getPartitionedState(COUNT).clear();
    }

    @Override
    public StoredId getStoredId() {
        return StoredId.of("mullion.countTrigger").with("count", maxCount);
    }

    @Override
    public String toString() {
        return "CountTrigger(" + maxCount + ")";
    }

    @Override
    public String describe() {
        return "fires at every " + (maxCount == 1 ? "element" : maxCount + " elements")
                + ", and not at the window's end";
    }

    @Override
    public String describeWait(W window, TriggerContext ctx, ZoneId zone) throws Exception {
        return Phrases.count(
                Objects.requireNonNullElse(ctx.getPartitionedState(COUNT).get(), 0L), maxCount);
    }
}
