package io.mullion.conformance;

import java.util.Objects;
import org.apache.flink.api.common.state.ReducingState;
import org.apache.flink.api.common.state.ReducingStateDescriptor;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.Window;

/** {@link BudgetTrigger} with Flink's imports. */
final class FlinkBudgetTrigger extends Trigger<Element, Window> {
    private static final ReducingStateDescriptor<Long> SPENT =
            new ReducingStateDescriptor<>("spent", Long::sum, Long.class);

    private final long limit;

    FlinkBudgetTrigger(long limit) {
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
