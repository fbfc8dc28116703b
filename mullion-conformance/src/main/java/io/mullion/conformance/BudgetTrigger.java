package io.mullion.conformance;

import io.mullion.state.ReducingState;
import io.mullion.state.ReducingStateDescriptor;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.Window;
import java.util.Objects;

/**
 * A user-written trigger with state that merges and no timers of its own. It fires and purges when the values add up
 * to a limit, purges alone on a negative value, and fires on any timer, which can only be the cleanup timer.
 */
final class BudgetTrigger extends Trigger<Element, Window> {
    private static final ReducingStateDescriptor<Long> SPENT =
            new ReducingStateDescriptor<>("spent", Long::sum, Long.class);

    private final long limit;

    BudgetTrigger(long limit) {
        this.limit = limit;
    }

    @Override
    public TriggerResult onElement(Element element, long timestamp, Window window, TriggerContext context)
            throws Exception {
        ReducingState<Long> spent = context.getPartitionedState(SPENT);
        spent.add(element.value());
        if (Objects.requireNonNull(spent.get()) >= limit) {
            spent.clear();
            return TriggerResult.FIRE_AND_PURGE;
        }
        return element.value() < 0 ? TriggerResult.PURGE : TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onEventTime(long time, Window window, TriggerContext context) {
        return TriggerResult.FIRE;
    }

    @Override
    public TriggerResult onProcessingTime(long time, Window window, TriggerContext context) {
        return TriggerResult.FIRE;
    }

    @Override
    public boolean canMerge() {
        return true;
    }

    @Override
    public void onMerge(Window window, OnMergeContext context) throws Exception {
        context.mergePartitionedState(SPENT);
    }

    @Override
    public void clear(Window window, TriggerContext context) throws Exception {
        context.getPartitionedState(SPENT).clear();
    }
}
