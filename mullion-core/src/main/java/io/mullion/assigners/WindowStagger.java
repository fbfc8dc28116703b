package io.mullion.assigners;

import java.util.concurrent.ThreadLocalRandom;

/** Shifts tumbling windows by an amount that each job chooses at its first element, so that jobs do not fire at once. */
public enum WindowStagger {
    /** No shift. */
    ALIGNED,
    /** A random shift. A replay does not repeat it. */
    RANDOM,
    /** The shift that makes a window start at the clock's time of the first element. */
    NATURAL;

    /** Chooses a shift from 0 to {@code size - 1}. */
    public long getStaggerOffset(long currentProcessingTime, long size) {
        return switch (this) {
            case ALIGNED -> 0;
            case RANDOM -> ThreadLocalRandom.current().nextLong(size);
            case NATURAL -> Math.floorMod(currentProcessingTime, size);
        };
    }
}
