package io.mullion.assigners;

import java.time.Duration;

/** Puts elements, by their timestamps, into windows of one size that start a slide apart. */
public final class SlidingEventTimeWindows extends SlidingWindows {
    private SlidingEventTimeWindows(Duration size, Duration slide, Duration offset) {
        super(size, slide, offset);
    }

    /** Returns windows that start at the multiples of the slide, counted from 1970 in UTC. */
    public static SlidingEventTimeWindows of(Duration size, Duration slide) {
        return of(size, slide, Duration.ZERO);
    }

    /** Returns windows that start later by an offset, which may be negative and is shorter than the slide. */
    public static SlidingEventTimeWindows of(Duration size, Duration slide, Duration offset) {
        return new SlidingEventTimeWindows(size, slide, offset);
    }

    @Override
    public boolean isEventTime() {
        return true;
    }
}
