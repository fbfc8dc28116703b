package io.mullion.conformance;

import io.mullion.assigners.WindowAssigner;
import io.mullion.triggers.Trigger;
import io.mullion.windows.TimeWindow;
import java.util.Collection;
import java.util.stream.LongStream;

/**
 * A user-written assigner that looks at the element: its value decides whether it gets none, one, two or three
 * windows, each twice as long as the one before. Different windows thus share starts and ends.
 */
final class NestedWindows extends WindowAssigner<Element, TimeWindow> {
    private final Domain time;
    private final long size;

    NestedWindows(AssignerSpec.Nested spec) {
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
        return MullionParts.timeTrigger(isEventTime());
    }

    @Override
    public boolean isEventTime() {
        return time == Domain.EVENT;
    }
}
