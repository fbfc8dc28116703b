package io.mullion.assigners;

/**
 * Puts elements, by their timestamps, into sessions whose gap each element sets.
 *
 * @param <T> the type of the elements
 */
public final class DynamicEventTimeSessionWindows<T> extends SessionWindowAssigner<T> {
    private DynamicEventTimeSessionWindows(SessionWindowTimeGapExtractor<T> extractor) {
        super(extractor);
    }

    /** Returns sessions that take their gaps from this extractor. */
    public static <T> DynamicEventTimeSessionWindows<T> withDynamicGap(SessionWindowTimeGapExtractor<T> extractor) {
        return new DynamicEventTimeSessionWindows<>(extractor);
    }

    @Override
    public boolean isEventTime() {
        return true;
    }
}
