package io.mullion.assigners;

import io.mullion.codec.StoredType;
import io.mullion.internal.util.Times;
import io.mullion.triggers.EventTimeTrigger;
import io.mullion.triggers.ProcessingTimeTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.windows.TimeWindow;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/**
 * An assigner of sessions: each element opens a window from its time for the length of its gap, and windows merge when
 * they overlap or touch. With their default trigger, such windows run on the session algorithm.
 *
 * @param <T> the type of the elements
 */
public abstract class SessionWindowAssigner<T> extends MergingWindowAssigner<T, TimeWindow> {
    private final SessionWindowTimeGapExtractor<? super T> gaps;

    SessionWindowAssigner(SessionWindowTimeGapExtractor<? super T> gaps) {
        this.gaps = Objects.requireNonNull(gaps, "extractor");
    }

    SessionWindowAssigner(Duration gap) {
        this(new FixedGap(Times.positive(gap, "The session gap")));
    }

    /** Returns the end of the window that an element opens at this time. */
    public final long getWindowEnd(T element, long time) throws Exception {
        long gap = gaps.extract(element);
        if (gap <= 0) {
            throw new IllegalArgumentException(
                    "The element's session gap is " + gap + "ms. Make the gap extractor return at least 1.");
        }
        if (time > Long.MAX_VALUE - gap) {
            throw Times.outOfRange(time);
        }
        return time + gap;
    }

    @Override
    public final Collection<TimeWindow> assignWindows(T element, long timestamp, WindowAssignerContext context)
            throws Exception {
        long time = isEventTime() ? Times.required(timestamp) : context.getCurrentProcessingTime();
        return List.of(new TimeWindow(time, getWindowEnd(element, time)));
    }

    @Override
    public final void mergeWindows(Collection<TimeWindow> windows, MergeCallback<TimeWindow> callback) {
        TimeWindow.mergeWindows(windows, callback);
    }

    @Override
    @SuppressWarnings("unchecked") // These triggers never look at the element.
    public final Trigger<T, TimeWindow> getDefaultTrigger() {
        return (Trigger<T, TimeWindow>) (isEventTime() ? EventTimeTrigger.create() : ProcessingTimeTrigger.create());
    }

    @Override
    public final StoredType<TimeWindow> getWindowType() {
        return StoredType.of(WindowCodecs.TIME);
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + "(" + (gaps instanceof FixedGap gap ? Times.show(gap.millis) : "") + ")";
    }

    private record FixedGap(long millis) implements SessionWindowTimeGapExtractor<Object> {
        @Override
        public long extract(Object element) {
            return millis;
        }
    }
}
