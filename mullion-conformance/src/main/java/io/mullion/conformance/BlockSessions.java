package io.mullion.conformance;

import static java.util.stream.Collectors.groupingBy;

import io.mullion.assigners.MergingWindowAssigner;
import io.mullion.triggers.Trigger;
import io.mullion.windows.TimeWindow;
import java.util.Collection;
import java.util.List;

/**
 * A user-written merging assigner that ignores overlap: windows merge when they start in the same block of time, so
 * distant ones may merge while overlapping ones stay apart.
 */
final class BlockSessions extends MergingWindowAssigner<Element, TimeWindow> {
    static final long LENGTH = 4;

    private final AssignerSpec.BlockSession spec;

    BlockSessions(AssignerSpec.BlockSession spec) {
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
        return MullionParts.timeTrigger(isEventTime());
    }

    @Override
    public boolean isEventTime() {
        return spec.time() == Domain.EVENT;
    }
}
