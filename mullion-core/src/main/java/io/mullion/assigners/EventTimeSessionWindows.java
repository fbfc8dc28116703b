package io.mullion.assigners;

import java.time.Duration;

/** Puts elements, by their timestamps, into sessions that end after a fixed gap of silence. */
public final class EventTimeSessionWindows extends SessionWindowAssigner<Object> {
    private EventTimeSessionWindows(Duration gap) {
        super(gap);
    }

    private EventTimeSessionWindows(EventTimeSessionWindows sessions, Duration maxLength) {
        super(sessions, maxLength);
    }

    /** Returns sessions with this gap, which is at least 1 ms. */
    public static EventTimeSessionWindows withGap(Duration size) {
        return new EventTimeSessionWindows(size);
    }

    /** Returns sessions whose gap each element sets. */
    public static <T> DynamicEventTimeSessionWindows<T> withDynamicGap(SessionWindowTimeGapExtractor<T> extractor) {
        return DynamicEventTimeSessionWindows.withDynamicGap(extractor);
    }

    /**
     * Returns these sessions with an end no later than this after their start. An element from then on opens the next.
     * Elements never change sessions: if one that is out of order would make a later session too long, its own session
     * ends where that one starts.
     */
    public EventTimeSessionWindows withMaxLength(Duration maxLength) {
        return new EventTimeSessionWindows(this, maxLength);
    }

    @Override
    public boolean isEventTime() {
        return true;
    }
}
