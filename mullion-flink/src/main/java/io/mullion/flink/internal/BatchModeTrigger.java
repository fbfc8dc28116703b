package io.mullion.flink.internal;

import io.mullion.state.State;
import io.mullion.state.StateDescriptor;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.Window;

/**
 * Runs a trigger as Flink does in batch mode. There a key's timers run when its input has ended, and a timer cannot set
 * another timer. Otherwise a continuous trigger would repeat the final result at each tick, and on the global window it
 * would never stop.
 */
final class BatchModeTrigger<T, W extends Window> extends Trigger<T, W> {
    private final Trigger<? super T, ? super W> trigger;

    BatchModeTrigger(Trigger<? super T, ? super W> trigger) {
        this.trigger = trigger;
    }

    @Override
    public TriggerResult onElement(T element, long timestamp, W window, TriggerContext ctx) throws Exception {
        return trigger.onElement(element, timestamp, window, ctx);
    }

    @Override
    public TriggerResult onProcessingTime(long time, W window, TriggerContext ctx) throws Exception {
        return trigger.onProcessingTime(time, window, new Ended(ctx));
    }

    @Override
    public TriggerResult onEventTime(long time, W window, TriggerContext ctx) throws Exception {
        return trigger.onEventTime(time, window, new Ended(ctx));
    }

    @Override
    public boolean canMerge() {
        return trigger.canMerge();
    }

    @Override
    public void onMerge(W window, OnMergeContext ctx) throws Exception {
        trigger.onMerge(window, ctx);
    }

    @Override
    public void clear(W window, TriggerContext ctx) throws Exception {
        trigger.clear(window, ctx);
    }

    private record Ended(TriggerContext context) implements TriggerContext {
        @Override
        public long getCurrentProcessingTime() {
            return context.getCurrentProcessingTime();
        }

        @Override
        public long getCurrentWatermark() {
            return context.getCurrentWatermark();
        }

        @Override
        public boolean isCleanupTimer() {
            return context.isCleanupTimer();
        }

        @Override
        public void registerProcessingTimeTimer(long time) {}

        @Override
        public void registerEventTimeTimer(long time) {}

        @Override
        public void deleteProcessingTimeTimer(long time) {
            context.deleteProcessingTimeTimer(time);
        }

        @Override
        public void deleteEventTimeTimer(long time) {
            context.deleteEventTimeTimer(time);
        }

        @Override
        public <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor) {
            return context.getPartitionedState(descriptor);
        }
    }
}
