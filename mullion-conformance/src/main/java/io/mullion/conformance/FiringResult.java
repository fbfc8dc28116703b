package io.mullion.conformance;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one firing gave.
 *
 * @param window start and end, or null for the global window
 * @param timer the time of the timer that caused the firing, where that is known
 * @param timing extension: early, on time or late, compared only where it is given
 */
record FiringResult(
        String key,
        @MayBeAbsent @Nullable List<Long> window,
        long ts,
        String result,
        @MayBeAbsent @Nullable Long timer,
        @MayBeAbsent @Nullable String timing) {

    FiringResult {
        if (window != null && window.size() != 2) {
            throw new IllegalArgumentException("a window is [start, end], not " + window);
        }
    }

    /** The parts that are compared, in a form that also serves for reports. */
    String describe(boolean withTiming) {
        return (window == null ? "global" : window) + " ts=" + ts + " \"" + result + "\""
                + (withTiming ? " " + timing : "");
    }
}
