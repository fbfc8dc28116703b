package io.mullion.windows;

import java.time.Instant;

/** Refuses to fill a gap of about a million empty windows, or more. It mostly means that a timestamp is wrong. */
public final class EndlessFillException extends IllegalStateException {
    /** The start of the gap. */
    private final long from;

    /** The time up to which it would be filled. */
    private final long to;

    /** Describes a gap by its bounds. */
    public EndlessFillException(long from, long to) {
        super(
                "Filling the gap from " + Instant.ofEpochMilli(from) + " to " + Instant.ofEpochMilli(to) + " would take"
                        + " too many empty windows. Check the timestamps, use longer windows, or stop filling with expireAfter.");
        this.from = from;
        this.to = to;
    }

    /** Returns the start of the gap. */
    public long getFrom() {
        return from;
    }

    /** Returns the time up to which the gap would be filled. */
    public long getTo() {
        return to;
    }
}
