package io.mullion.conformance;

import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.List;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.windowing.assigners.MergingWindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** {@link BlockSessions} with Flink's imports. */
final class FlinkBlockSessions extends MergingWindowAssigner<Element, TimeWindow> {
    static final long LENGTH = 4;

    private final AssignerSpec.BlockSession spec;

    FlinkBlockSessions(AssignerSpec.BlockSession spec) {
        this.spec = spec;
    }

    @Override
    public Collection<TimeWindow> assignWindows(Element element, long timestamp, WindowAssignerContext context) {
        long start = isEventTime() ? timestamp : context.getCurrentProcessingTime();
        return List.of(new TimeWindow(start, start + LENGTH));
    }

    @Override
    public void mergeWindows(Collection<TimeWindow> windows, MergeCallback<TimeWindow> callback) {
        windows.stream()
                .distinct()
                .collect(groupingBy(window -> Math.floorDiv(window.getStart(), spec.size())))
                .values()
                .stream()
                .filter(block -> block.size() > 1)
                .forEach(block -> callback.merge(
                        block, block.stream().reduce(TimeWindow::cover).orElseThrow()));
    }

    @Override
    public Trigger<Element, TimeWindow> getDefaultTrigger() {
        return FlinkParts.timeTrigger(isEventTime());
    }

    @Override
    public boolean isEventTime() {
        return spec.time() == Domain.EVENT;
    }

    @Override
    public TypeSerializer<TimeWindow> getWindowSerializer(ExecutionConfig config) {
        return new TimeWindow.Serializer();
    }
}
