package io.mullion.time;

import java.io.Serializable;

/**
 * The claim that no more elements will come with this timestamp or an earlier one.
 *
 * @param timestamp milliseconds since 1970
 */
public record Watermark(long timestamp) implements Serializable {
    /** The watermark that ends a stream. */
    public static final Watermark MAX_WATERMARK = new Watermark(Long.MAX_VALUE);

    /** Returns the timestamp, under Flink's name for it. */
    public long getTimestamp() {
        return timestamp;
    }
}
