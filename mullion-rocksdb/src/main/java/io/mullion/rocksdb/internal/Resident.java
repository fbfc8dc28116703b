package io.mullion.rocksdb.internal;

import io.mullion.internal.checkpoint.KeyRecords;
import io.mullion.internal.collections.Alarm;
import io.mullion.internal.collections.Cache;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.util.TimeDomain;

/** A key in the cache. It also takes the state's place in the queues. */
final class Resident<S extends KeyState> extends Cache.Entry {
    final S state;

    private Alarm event;
    private Alarm clock;

    /** Whether the database has a record of the key. */
    boolean stored;

    /** Whether the key has changed since that was written. */
    boolean dirty;

    // The scales': the size of the record when it was last seen, and when to look again.
    int recordBytes;
    int calls;
    int callsToWeigh;

    Resident(KeyRecords.Entry<S> entry) {
        state = entry.state();
        event = entry.event();
        clock = entry.clock();
        bind(state.key());
    }

    KeyRecords.Entry<S> entry() {
        return new KeyRecords.Entry<>(state, event, clock);
    }

    Alarm alarm(TimeDomain domain) {
        return domain == TimeDomain.EVENT ? event : clock;
    }

    void setAlarm(TimeDomain domain, Alarm alarm) {
        if (domain == TimeDomain.EVENT) {
            event = alarm;
        } else {
            clock = alarm;
        }
    }
}
