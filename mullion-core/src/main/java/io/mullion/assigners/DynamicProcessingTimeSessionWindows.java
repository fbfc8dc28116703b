package io.mullion.assigners;

/**
 * Puts elements, by the clock's time of their arrival, into sessions whose gap each element sets.
 *
 * @param <T> the type of the elements
 */
public final class DynamicProcessingTimeSessionWindows<T> extends SessionWindowAssigner<T> {
    private DynamicProcessingTimeSessionWindows(SessionWindowTimeGapExtractor<T> extractor) {
        super(extractor);
    }

    /** Returns sessions that take their gaps from this extractor. */
    public static <T> DynamicProcessingTimeSessionWindows<T> withDynamicGap(
            SessionWindowTimeGapExtractor<T> extractor) {
        return new DynamicProcessingTimeSessionWindows<>(extractor);
    }

    @Override
    public boolean isEventTime() {
        return false;
    }
}
