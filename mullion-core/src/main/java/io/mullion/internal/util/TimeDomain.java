package io.mullion.internal.util;

/** A kind of time. */
public enum TimeDomain {
    /** Moved by the watermark. */
    EVENT,
    /** Moved by the clock. */
    PROCESSING
}
