package io.mullion.assigners;

import java.time.Duration;

/** Puts elements, by their timestamps, into windows of one size that follow each other without a gap. */
public final class TumblingEventTimeWindows extends TumblingWindows {
    private TumblingEventTimeWindows(Duration size, Duration offset, WindowStagger stagger) {
        super(size, offset, stagger);
    }

    /** Returns windows that start at the multiples of their size, counted from 1970 in UTC. */
    public static TumblingEventTimeWindows of(Duration size) {
        return of(size, Duration.ZERO);
    }

    /** Returns windows that start later by an offset, which may be negative and is shorter than the size. */
    public static TumblingEventTimeWindows of(Duration size, Duration offset) {
        return of(size, offset, WindowStagger.ALIGNED);
    }

    /** Returns windows that start later by an offset and by a stagger. */
    public static TumblingEventTimeWindows of(Duration size, Duration offset, WindowStagger windowStagger) {
        return new TumblingEventTimeWindows(size, offset, windowStagger);
    }

    @Override
    public boolean isEventTime() {
        return true;
    }
}
