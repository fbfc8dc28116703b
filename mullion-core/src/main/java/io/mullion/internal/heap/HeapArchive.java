package io.mullion.internal.heap;

import io.mullion.internal.checkpoint.KeyRecords;
import io.mullion.internal.collections.Alarm;
import io.mullion.internal.collections.KeyTable;
import io.mullion.internal.collections.WakeQueue;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.KeyState;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Writes the keys of a heap host as records, and puts records back into its table and queues. */
final class HeapArchive<T, S extends KeyState> {
    private final KeyRecords<T, S> records;
    private final KeyTable<S> keys;
    private final WakeQueue<S> eventQueue;
    private final WakeQueue<S> clockQueue;

    /** The keys that have been read, until they can be queued in their order. */
    private List<KeyRecords.Entry<S>> unqueued = new ArrayList<>();

    HeapArchive(KeyRecords<T, S> records, KeyTable<S> keys, WakeQueue<S> eventQueue, WakeQueue<S> clockQueue) {
        this.records = records;
        this.keys = keys;
        this.eventQueue = eventQueue;
        this.clockQueue = clockQueue;
    }

    /** Begins to write the keys as they are now. */
    HeapSnapshot<S> snapshot(DataOutput out, Runnable onEnd) {
        return new HeapSnapshot<>(records, keys, eventQueue, clockQueue, out, onEnd);
    }

    S readKey(DataInput in) throws IOException {
        KeyRecords.Entry<S> entry = records.read(in);
        if (keys.find(entry.state().key()) != null) {
            throw records.duplicate(entry.state().key());
        }
        keys.add(entry.state());
        unqueued.add(entry);
        return entry.state();
    }

    void requeue() {
        requeue(eventQueue, KeyRecords.Entry::event);
        requeue(clockQueue, KeyRecords.Entry::clock);
        unqueued = new ArrayList<>();
    }

    private void requeue(WakeQueue<S> queue, Function<KeyRecords.Entry<S>, Alarm> alarm) {
        unqueued.sort(Comparator.comparingLong(entry -> alarm.apply(entry).order()));
        for (KeyRecords.Entry<S> entry : unqueued) {
            long time = alarm.apply(entry).time();
            if (time != Algorithm.NEVER) {
                queue.add(entry.state(), time);
            }
        }
    }
}
