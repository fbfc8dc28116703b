package io.mullion.assigners;

import java.time.Duration;

/**
 * Puts elements, by the clock's time of their arrival, into windows of one size that start a slide apart.
 *
 * <p>A plain job that is given the wall clock must call {@code Job.followWallClock}. Otherwise a window can fire twice,
 * the second time with the elements of its last millisecond.
 */
public final class SlidingProcessingTimeWindows extends SlidingWindows {
    private SlidingProcessingTimeWindows(Duration size, Duration slide, Duration offset) {
        super(size, slide, offset);
    }

    /** Returns windows that start at the multiples of the slide, counted from 1970 in UTC. */
    public static SlidingProcessingTimeWindows of(Duration size, Duration slide) {
        return of(size, slide, Duration.ZERO);
    }

    /** Returns windows that start later by an offset, which may be negative and is shorter than the slide. */
    public static SlidingProcessingTimeWindows of(Duration size, Duration slide, Duration offset) {
        return new SlidingProcessingTimeWindows(size, slide, offset);
    }

    @Override
    public boolean isEventTime() {
        return false;
    }
}
