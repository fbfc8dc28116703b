package io.mullion.assigners;

import java.time.Duration;

/** Puts elements, by the clock's time of their arrival, into sessions that end after a fixed gap of silence. */
public final class ProcessingTimeSessionWindows extends SessionWindowAssigner<Object> {
    private ProcessingTimeSessionWindows(Duration gap) {
        super(gap);
    }

    private ProcessingTimeSessionWindows(ProcessingTimeSessionWindows sessions, Duration maxLength) {
        super(sessions, maxLength);
    }

    /** Returns sessions with this gap, which is at least 1 ms. */
    public static ProcessingTimeSessionWindows withGap(Duration size) {
        return new ProcessingTimeSessionWindows(size);
    }

    /** Returns sessions whose gap each element sets. */
    public static <T> DynamicProcessingTimeSessionWindows<T> withDynamicGap(
            SessionWindowTimeGapExtractor<T> extractor) {
        return DynamicProcessingTimeSessionWindows.withDynamicGap(extractor);
    }

    /**
     * Returns these sessions with an end no later than this after their start. An element from then on opens the next.
     */
    public ProcessingTimeSessionWindows withMaxLength(Duration maxLength) {
        return new ProcessingTimeSessionWindows(this, maxLength);
    }

    @Override
    public boolean isEventTime() {
        return false;
    }
}
