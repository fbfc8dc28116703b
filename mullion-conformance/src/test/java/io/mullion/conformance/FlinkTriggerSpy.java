package io.mullion.conformance;

import java.util.function.BiConsumer;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.Window;

/** Tells which window and timer Flink is working on, since its output shows neither. */
final class FlinkTriggerSpy extends Trigger<Element, Window> {
    private final Trigger<Element, Window> inner;
    private final BiConsumer<Window, Long> listener;

    /** The listener gets a null time for an element. */
    FlinkTriggerSpy(Trigger<Element, Window> inner, BiConsumer<Window, Long> listener) {
        this.inner = inner;
        this.listener = listener;
    }

    @Override
    public TriggerResult onElement(Element element, long timestamp, Window window, TriggerContext context)
            throws Exception {
        listener.accept(window, null);
        return inner.onElement(element, timestamp, window, context);
    }

    @Override
    public TriggerResult onEventTime(long time, Window window, TriggerContext context) throws Exception {
        listener.accept(window, time);
        return inner.onEventTime(time, window, context);
    }

    @Override
    public TriggerResult onProcessingTime(long time, Window window, TriggerContext context) throws Exception {
        listener.accept(window, time);
        return inner.onProcessingTime(time, window, context);
    }

    @Override
    public boolean canMerge() {
        return inner.canMerge();
    }

    @Override
    public void onMerge(Window window, OnMergeContext context) throws Exception {
        inner.onMerge(window, context);
    }

    @Override
    public void clear(Window window, TriggerContext context) throws Exception {
        inner.clear(window, context);
    }
}
