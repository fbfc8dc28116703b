package io.mullion.conformance;

import java.time.Duration;
import java.util.function.Consumer;

/** What a scenario does with keys that get no more elements. An expiry of 0 is not set. */
record QuietKeys(boolean fill, boolean flush, long expiry, boolean byClock) {
    /** Makes the calls that set this, on either kind of windowed stream. */
    void apply(Runnable filling, Runnable flushing, Consumer<Duration> expiring, Consumer<Duration> expiringByClock) {
        if (fill) {
            filling.run();
        }
        if (flush) {
            flushing.run();
        }
        if (expiry > 0) {
            (byClock ? expiringByClock : expiring).accept(Duration.ofMillis(expiry));
        }
    }
}
