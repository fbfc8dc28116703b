package io.mullion.assigners;

import io.mullion.codec.StoredId;
import io.mullion.codec.StoredType;
import io.mullion.internal.util.Times;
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

    private final long maxLength;

    SessionWindowAssigner(SessionWindowTimeGapExtractor<? super T> gaps) {
        this.gaps = Objects.requireNonNull(gaps, "extractor");
        this.maxLength = Long.MAX_VALUE;
    }

    SessionWindowAssigner(Duration gap) {
        this(new FixedGap(Times.positive(gap, "The session gap")));
    }

    SessionWindowAssigner(SessionWindowAssigner<T> sessions, Duration maxLength) {
        this.gaps = sessions.gaps;
        this.maxLength = Times.positive(maxLength, "A session's maximum length");
    }

    /** Returns the most milliseconds that a session lasts, which is {@code Long.MAX_VALUE} unless it is set. */
    public final long getMaxLength() {
        return maxLength;
    }

    /** Returns the end of the window that an element opens at this time. */
    public final long getWindowEnd(T element, long time) throws Exception {
        long gap = gaps.extract(element);
        if (gap <= 0) {
            throw new IllegalArgumentException(
                    "The element's session gap is " + gap + "ms. Make the gap extractor return at least 1.");
        }
        return Times.end(time, Math.min(gap, maxLength));
    }

    @Override
    public final Collection<TimeWindow> assignWindows(T element, long timestamp, WindowAssignerContext context)
            throws Exception {
        long time = timeOf(timestamp, context);
        return List.of(new TimeWindow(time, getWindowEnd(element, time)));
    }

    @Override
    public final void mergeWindows(Collection<TimeWindow> windows, MergeCallback<TimeWindow> callback) {
        if (maxLength != Long.MAX_VALUE) {
            throw new UnsupportedOperationException(
                    "Sessions with a maximum length must know which window is new, so only a job can merge them.");
        }
        TimeWindow.mergeWindows(windows, callback);
    }

    @Override
    @SuppressWarnings("unchecked") // These triggers never look at the element.
    public final Trigger<T, TimeWindow> getDefaultTrigger() {
        return (Trigger<T, TimeWindow>) endTrigger();
    }

    @Override
    public final StoredType<TimeWindow> getWindowType() {
        return StoredType.of(WindowCodecs.TIME);
    }

    @Override
    public final StoredId getStoredId() {
        StoredId id = builtInId("mullion.session");
        id = gaps instanceof FixedGap gap ? id.with("gap", gap.millis) : id;
        return maxLength == Long.MAX_VALUE ? id : id.with("maxLength", maxLength);
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + "(" + (gaps instanceof FixedGap gap ? Times.show(gap.millis) : "")
                + (maxLength == Long.MAX_VALUE ? "" : ", at most " + Times.show(maxLength)) + ")";
    }

    private record FixedGap(long millis) implements SessionWindowTimeGapExtractor<Object> {
        @Override
        public long extract(Object element) {
            return millis;
        }
    }

    @Override
    public final String describe() {
        return "sessions that end after a gap "
                + (gaps instanceof FixedGap gap ? "of " + Times.show(gap.millis) : "that each element gives")
                + (maxLength == Long.MAX_VALUE ? "" : ", and last at most " + Times.show(maxLength)) + inItsTime();
    }
}
