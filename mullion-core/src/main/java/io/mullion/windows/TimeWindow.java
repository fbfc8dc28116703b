package io.mullion.windows;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The milliseconds from a start, included, to an end, excluded. */
public class TimeWindow extends Window {
    private final long start;
    private final long end;

    /** Creates the window {@code [start, end)}. */
    public TimeWindow(long start, long end) {
        this.start = start;
        this.end = end;
    }

    /** Returns the first millisecond of the window. */
    public long getStart() {
        return start;
    }

    /** Returns the first millisecond after the window. */
    public long getEnd() {
        return end;
    }

    @Override
    public long maxTimestamp() {
        return end - 1;
    }

    /** Tells whether the windows overlap or touch. */
    public boolean intersects(TimeWindow other) {
        return start <= other.end && other.start <= end;
    }

    /** Returns the smallest window that contains both. */
    public TimeWindow cover(TimeWindow other) {
        return new TimeWindow(Math.min(start, other.start), Math.max(end, other.end));
    }

    /** Reports each group of two or more windows that overlap or touch, with the window that covers it. */
    public static void mergeWindows(Collection<TimeWindow> windows, WindowMerger<TimeWindow> callback) {
        List<TimeWindow> sorted = new ArrayList<>(windows);
        sorted.sort(Comparator.comparingLong(TimeWindow::getStart));
        int from = 0;
        while (from < sorted.size()) {
            TimeWindow cover = sorted.get(from);
            int to = from + 1;
            while (to < sorted.size() && cover.intersects(sorted.get(to))) {
                cover = cover.cover(sorted.get(to++));
            }
            if (to - from > 1) {
                var group = new LinkedHashSet<>(sorted.subList(from, to));
                if (group.size() > 1) {
                    callback.merge(group, cover);
                }
            }
            from = to;
        }
    }

    /** Returns the start of the tumbling window of this size and offset that holds the timestamp. */
    public static long getWindowStartWithOffset(long timestamp, long offset, long windowSize) {
        return timestamp
                - Math.floorMod(Math.floorMod(timestamp, windowSize) - Math.floorMod(offset, windowSize), windowSize);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof TimeWindow window
                && start == window.start
                && end == window.end
                && getClass().equals(window.getClass());
    }

    @Override
    public final int hashCode() {
        // Bounds are multiples of the slide, so their low bits alone would collide.
        return Long.hashCode((start * 0x9E3779B97F4A7C15L + end) * 0xC2B2AE3D27D4EB4FL);
    }

    @Override
    public String toString() {
        return "TimeWindow{start=" + start + ", end=" + end + "}";
    }
}
