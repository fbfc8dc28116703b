package io.mullion.cli.spec;

import java.time.DayOfWeek;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which rows share a window, when it fires, and what it keeps.
 *
 * @param top how many keys of each window to keep; 0 for all
 * @param processingTime whether time is the clock's at each row's arrival
 * @param excludesPresent whether a trailing window leaves out its own row and, by time, all of that instant
 */
public record WindowingSpec(
        WindowSpec window,
        Duration offset,
        DayOfWeek weekStart,
        @Nullable Rule trigger,
        @Nullable Rule early,
        boolean purge,
        @Nullable Rule evictor,
        boolean evictAfter,
        Duration lateness,
        boolean flush,
        boolean fill,
        @Nullable Duration expiry,
        int top,
        boolean processingTime,
        boolean excludesPresent) {

    /** Whether the order in which rows arrive can change a result, even if none is late. */
    public boolean dependsOnOrder() {
        return window.firesWhenFull()
                || (window instanceof WindowSpec.Session session && session.maxLength() != null)
                || firesBeforeEnd()
                || evictor != null
                || expiry != null;
    }

    /** Null unless each row has a result of its own. */
    public WindowSpec.@Nullable Trailing trailing() {
        return window instanceof WindowSpec.Trailing trailing ? trailing : null;
    }

    /**
     * Whether rows must be sorted if the flags ask for no watermark. Trailing windows would otherwise keep all rows in
     * memory.
     */
    boolean needsSortedRows() {
        return dependsOnOrder() || trailing() != null;
    }

    /** Whether windows share rows. An evictor makes the global window slide. */
    public boolean overlaps() {
        return window.overlaps() || (window instanceof WindowSpec.Global && evictor != null);
    }

    /** Whether windows or their triggers keep rows, and not only what aggregates make of them. */
    public boolean keepsRows() {
        return evictor != null
                || trailing() != null
                || window instanceof WindowSpec.SlidingCount
                || trigger instanceof Rule.Delta;
    }

    /** For how many milliseconds trailing windows over durations keep a row. It is 0 for all other windows. */
    public long longestTrailingMillis() {
        WindowSpec.Trailing trailing = trailing();
        return trailing == null || trailing.counted() ? 0 : Collections.max(trailing.lengths());
    }

    /** Whether a flag makes windows fire before their end. */
    public boolean firesBeforeEnd() {
        return trigger != null || early != null;
    }

    /** The given flags that force the general algorithm, which updates each time window separately. */
    public List<String> slowFlags() {
        return Stream.of(
                        early == null || (early instanceof Rule.Time && window.isAligned()) ? "" : "--early",
                        trigger == null ? "" : "--trigger",
                        purge ? "--purge" : "",
                        evictor == null ? "" : "--evict")
                .filter(flag -> !flag.isEmpty())
                .toList();
    }

    /** Whether one window can have several results. Each result of a count window is a window of its own. */
    boolean firesRepeatedly() {
        return firesBeforeEnd() || !lateness.isZero();
    }

    /** Whether results need their timing to be told apart. A ranking waits for a window's last ones. */
    boolean showsTiming() {
        return firesRepeatedly() && top == 0;
    }

    /** Whether keys that have no more rows get results, or are forgotten, as time passes. */
    public boolean followsQuietKeys() {
        return fill || expiry != null;
    }

    /** Whether rows can be left unfinished, and all of those are in a window. */
    public boolean canFlush() {
        return window instanceof WindowSpec.SlidingCount count
                ? count.slide() <= count.size()
                : window.isCounted() || trigger != null || processingTime;
    }

    /** Whether anything happens as the watermark moves. */
    boolean followsWatermark() {
        return window.endsInTime() || trigger instanceof Rule.Time || early instanceof Rule.Time || expiry != null;
    }

    boolean needsTime() {
        return followsWatermark() || evictor instanceof Rule.Time;
    }
}
