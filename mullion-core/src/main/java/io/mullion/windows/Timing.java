package io.mullion.windows;

/** When a firing happened, relative to the end of its window. */
public enum Timing {
    /** Before the window's end. Firings of count windows are early, since the global window has not ended. */
    EARLY,
    /** As time reached the window's last millisecond. */
    ON_TIME,
    /** After that, within the allowed lateness. */
    LATE
}
