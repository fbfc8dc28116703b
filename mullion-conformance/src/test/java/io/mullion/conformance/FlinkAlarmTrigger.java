package io.mullion.conformance;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.Window;

/** {@link AlarmTrigger} with Flink's imports. */
final class FlinkAlarmTrigger extends Trigger<Element, Window> {
    private static final ListStateDescriptor<Long> ALARMS = new ListStateDescriptor<>("alarms", Long.class);

    private final long delay;

    FlinkAlarmTrigger(long delay) {
        this.delay = delay;
    }

    @Override
    public TriggerResult onElement(Element element, long timestamp, Window window, TriggerContext context)
            throws Exception {
        if (element.value() == 0) {
            context.deleteEventTimeTimer(window.maxTimestamp());
            context.deleteProcessingTimeTimer(window.maxTimestamp());
        } else if (element.value() % 2 == 0) {
            context.getPartitionedState(ALARMS).add(timestamp + delay);
            context.registerEventTimeTimer(timestamp + delay);
        } else {
            context.registerProcessingTimeTimer(context.getCurrentProcessingTime() + delay);
        }
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onEventTime(long time, Window window, TriggerContext context) throws Exception {
        List<Long> alarms = alarms(context);
        boolean rang = alarms.removeIf(alarm -> alarm == time);
        context.getPartitionedState(ALARMS).update(alarms);
        return rang ? TriggerResult.FIRE : TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onProcessingTime(long time, Window window, TriggerContext context) {
        return TriggerResult.FIRE_AND_PURGE;
    }

    @Override
    public boolean canMerge() {
        return true;
    }

    @Override
    public void onMerge(Window window, OnMergeContext context) throws Exception {
        context.mergePartitionedState(ALARMS);
        alarms(context).forEach(context::registerEventTimeTimer);
    }

    @Override
    public void clear(Window window, TriggerContext context) throws Exception {
        alarms(context).forEach(context::deleteEventTimeTimer);
        context.getPartitionedState(ALARMS).clear();
    }

    private static List<Long> alarms(TriggerContext context) throws Exception {
        Iterable<Long> stored = context.getPartitionedState(ALARMS).get();
        List<Long> alarms = new ArrayList<>();
        if (stored != null) {
            stored.forEach(alarms::add);
        }
        return alarms;
    }
}
