package io.mullion.internal.util;

/** A kind of time. Checkpoints hold timers in the order of these constants, so that order may not change. */
public enum TimeDomain {
    /** Moved by the watermark. */
    EVENT,
    /** Moved by the clock. */
    PROCESSING
}
