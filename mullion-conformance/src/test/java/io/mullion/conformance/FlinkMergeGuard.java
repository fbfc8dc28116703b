package io.mullion.conformance;

import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.windowing.assigners.MergingWindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.Window;

/**
 * Turns away the elements for which Flink's answer is no reference. It does so before Flink has changed any state, so
 * the scenario can go on as if the element had never come.
 */
final class FlinkMergeGuard extends MergingWindowAssigner<Element, Window> {
    static final class TurnedAway extends RuntimeException {}

    private final MergingWindowAssigner<Element, Window> inner;
    private final boolean orderMatters;
    private final Set<Window> merged = new HashSet<>();

    FlinkMergeGuard(MergingWindowAssigner<Element, Window> inner, boolean orderMatters) {
        this.inner = inner;
        this.orderMatters = orderMatters;
    }

    @Override
    public void mergeWindows(Collection<Window> windows, MergeCallback<Window> callback) {
        // Flink loses a merged session's contents when an element's own window equals it.
        if (windows.stream().anyMatch(w -> merged.contains(w) && Collections.frequency(windows, w) > 1)) {
            throw new TurnedAway();
        }
        inner.mergeWindows(windows, (parts, result) -> {
            // Two sessions and the element that bridges them: Flink joins those in the order of a hash.
            if (orderMatters && parts.size() > 2) {
                throw new TurnedAway();
            }
            merged.add(result);
            callback.merge(parts, result);
        });
    }

    @Override
    public Collection<Window> assignWindows(Element element, long timestamp, WindowAssignerContext context) {
        return inner.assignWindows(element, timestamp, context);
    }

    @Override
    public Trigger<Element, Window> getDefaultTrigger() {
        return inner.getDefaultTrigger();
    }

    @Override
    public TypeSerializer<Window> getWindowSerializer(ExecutionConfig config) {
        return inner.getWindowSerializer(config);
    }

    @Override
    public boolean isEventTime() {
        return inner.isEventTime();
    }
}
