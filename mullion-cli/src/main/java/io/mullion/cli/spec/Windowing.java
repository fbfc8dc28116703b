package io.mullion.cli.spec;

import io.mullion.cli.error.UsageException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Which rows share a window, when it fires, and what it keeps. Parts that do not fit together are refused. */
public record Windowing(
        WindowSpec window,
        Duration offset,
        @Nullable Rule trigger,
        boolean purge,
        @Nullable Rule evictor,
        boolean evictAfter,
        Duration lateness) {

    public Windowing {
        if (window.isCounted() && (trigger != null || purge)) {
            throw new UsageException(
                    "A count window has its own trigger, so " + (trigger != null ? "--trigger" : "--purge")
                            + " does not apply. Leave it out, or build the window from parts with --window global.");
        }
        if (window instanceof WindowSpec.SlidingCount && evictor != null) {
            throw new UsageException("A sliding count window has its own evictor, so --evict does not apply."
                    + " Leave it out, or use --window global with --trigger count:N.");
        }
        if (window instanceof WindowSpec.Session && trigger instanceof Rule.Delta) {
            throw new UsageException("A delta trigger cannot follow sessions as they merge."
                    + " Use --trigger count:N or every:DUR, or another kind of window.");
        }
        if (purge && trigger == null && lateness.isZero()) {
            throw new UsageException("--purge empties a window between firings, but this window fires only once."
                    + " Add --trigger, or leave --purge out.");
        }
        if (evictAfter && evictor == null) {
            throw new UsageException(
                    "--evict-after says when to evict, but not what. Add --evict, like --evict count:100.");
        }
    }

    /** Whether the order in which rows arrive can change a result, even if none is late. */
    public boolean dependsOnOrder() {
        return window.isCounted() || trigger != null || evictor != null;
    }

    boolean needsTime() {
        return window.isTimed() || trigger instanceof Rule.Time || evictor instanceof Rule.Time;
    }
}
