package io.mullion.assigners;

import java.time.Duration;

/**
 * Puts elements, by the clock's time of their arrival, into windows of one size that follow each other without a gap.
 *
 * <p>A plain job that is given the wall clock must call {@code Job.followWallClock}. Otherwise a window can fire twice,
 * the second time with the elements of its last millisecond.
 */
public final class TumblingProcessingTimeWindows extends TumblingWindows {
    private TumblingProcessingTimeWindows(Duration size, Duration offset, WindowStagger stagger) {
        super(size, offset, stagger);
    }

    /** Returns windows that start at the multiples of their size, counted from 1970 in UTC. */
    public static TumblingProcessingTimeWindows of(Duration size) {
        return of(size, Duration.ZERO);
    }

    /** Returns windows that start later by an offset, which may be negative and is shorter than the size. */
    public static TumblingProcessingTimeWindows of(Duration size, Duration offset) {
        return of(size, offset, WindowStagger.ALIGNED);
    }

    /** Returns windows that start later by an offset and by a stagger. */
    public static TumblingProcessingTimeWindows of(Duration size, Duration offset, WindowStagger windowStagger) {
        return new TumblingProcessingTimeWindows(size, offset, windowStagger);
    }

    @Override
    public boolean isEventTime() {
        return false;
    }
}
