package io.mullion.flink.internal;

import io.mullion.internal.collections.Cache;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.util.TimeDomain;

/** One key in the cache: the algorithm's state, and what the host keeps beside it. */
final class LiveKey<S extends KeyState> extends Cache.Entry {
    final S state;

    // The times of the key's two Flink timers.
    long eventAlarm = Algorithm.NEVER;
    long clockAlarm = Algorithm.NEVER;

    /** The id of its next log. */
    long logs;

    /** Whether Flink's state has bytes for it, and whether those are out of date. */
    boolean stored;

    boolean dirty;

    /** The calls until it is weighed again, and how many lay between the last two times. */
    long untilWeighed;

    long calls;

    LiveKey(S state) {
        this.state = state;
    }

    long alarm(TimeDomain domain) {
        return domain == TimeDomain.EVENT ? eventAlarm : clockAlarm;
    }

    void setAlarm(TimeDomain domain, long time) {
        if (domain == TimeDomain.EVENT) {
            eventAlarm = time;
        } else {
            clockAlarm = time;
        }
    }
}
