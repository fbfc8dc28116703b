package io.mullion.internal.algorithm;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.TimeDomain;
import java.io.Serializable;

/**
 * What happens to a key for which no more elements come. Flink does none of it.
 *
 * @param fill whether its empty windows fire
 * @param flush whether a window that ends with elements that no firing has included fires once more
 * @param expiry the milliseconds after which it is forgotten, or {@code Long.MAX_VALUE}
 * @param expiryTime the kind of time in which they pass
 */
public record KeyPolicy(boolean fill, boolean flush, long expiry, TimeDomain expiryTime) implements Serializable {
    /** Flink's behaviour. */
    public static final KeyPolicy NONE = new KeyPolicy(false, false, Long.MAX_VALUE, TimeDomain.EVENT);

    /** Tells whether quiet keys are forgotten. */
    public boolean expires() {
        return expiry != Long.MAX_VALUE;
    }

    /** Lets an expiry change, and be added to filled windows, as their cure for a long gap. */
    public StoredId storedId() {
        StoredId id = StoredId.of("mullion.quietKeys").with("fill", fill).with("flush", flush);
        return fill || !expires() ? id : id.with("expireInEventTime", expiryTime == TimeDomain.EVENT);
    }

    /** Puts what {@link #storedId} holds into words. */
    @Override
    public String toString() {
        String expiring = expiryTime == TimeDomain.EVENT ? ", expire" : ", expire by the clock";
        String text = (fill ? ", fill" : expires() ? expiring : "") + (flush ? ", flush" : "");
        return text.isEmpty() ? "none" : text.substring(2);
    }
}
