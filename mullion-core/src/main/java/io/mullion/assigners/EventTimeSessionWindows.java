package io.mullion.assigners;

import java.time.Duration;

/** Puts elements, by their timestamps, into sessions that end after a fixed gap of silence. */
public final class EventTimeSessionWindows extends SessionWindowAssigner<Object> {
    private EventTimeSessionWindows(Duration gap) {
        super(gap);
    }

    /** Returns sessions with this gap, which is at least 1 ms. */
    public static EventTimeSessionWindows withGap(Duration size) {
        return new EventTimeSessionWindows(size);
    }

    /** Returns sessions whose gap each element sets. */
    public static <T> DynamicEventTimeSessionWindows<T> withDynamicGap(SessionWindowTimeGapExtractor<T> extractor) {
        return DynamicEventTimeSessionWindows.withDynamicGap(extractor);
    }

    @Override
    public boolean isEventTime() {
        return true;
    }
}
