package io.mullion.conformance;

import java.util.Collection;
import java.util.stream.LongStream;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** {@link NestedWindows} with Flink's imports. */
final class FlinkNestedWindows extends WindowAssigner<Element, TimeWindow> {
    private final Domain time;
    private final long size;

    FlinkNestedWindows(AssignerSpec.Nested spec) {
        this.time = spec.time();
        this.size = spec.size();
    }

    @Override
    public Collection<TimeWindow> assignWindows(Element element, long timestamp, WindowAssignerContext context) {
        long now = isEventTime() ? timestamp : context.getCurrentProcessingTime();
        return LongStream.of(size, 2 * size, 4 * size)
                .limit(Math.floorMod(element.value(), 4))
                .mapToObj(length -> {
                    long start = now - Math.floorMod(now, length);
                    return new TimeWindow(start, start + length);
                })
                .toList();
    }

    @Override
    public Trigger<Element, TimeWindow> getDefaultTrigger() {
        return FlinkParts.timeTrigger(isEventTime());
    }

    @Override
    public boolean isEventTime() {
        return time == Domain.EVENT;
    }

    @Override
    public TypeSerializer<TimeWindow> getWindowSerializer(ExecutionConfig config) {
        return new TimeWindow.Serializer();
    }
}
