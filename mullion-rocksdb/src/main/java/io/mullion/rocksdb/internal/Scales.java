package io.mullion.rocksdb.internal;

import io.mullion.internal.seam.KeyState;
import java.io.DataInput;
import java.io.IOException;

/**
 * Estimates the heap that a cached key takes, which its functions may grow in place at any call. It is the size of the
 * key's record, times what reading records back has been seen to allocate for each of their bytes.
 *
 * <p>A key is weighed after its first call, which also shows a class that cannot be stored. The gaps then double, up to
 * a limit that grows with the record. When a key has grown by surprise, others may have too, so the next few are weighed
 * out of turn.
 *
 * <p>Cost: a key that stays in the cache is encoded once in {@value #LONGEST_GAP} calls or more, and at most
 * {@value #BYTES_PER_CALL} bytes of it for each call.
 */
final class Scales<T, S extends KeyState> {
    /** A resident, an alarm, and its slots in the table and in a queue. */
    private static final int RESIDENT_BYTES = 160;

    private static final int LONGEST_GAP = 512;
    private static final int BYTES_PER_CALL = 16;
    private static final int SURPRISE_BYTES = 512;
    private static final int WARY_BYTES = 128 * 1024;

    // Bytes of heap for a byte of a record. Named state is read lazily, so it shows less than it will take.
    private static final int LEAST_RATIO = 3;
    private static final int UNMEASURED_RATIO = 8;
    private static final int MOST_RATIO = 32;
    private static final int WEIGHINGS_PER_SAMPLE = 256;

    private final Store<T, S> store;
    private final ByteSink record = new ByteSink();

    /** How many more bytes to encode out of turn. */
    private int wary;

    private long weighings;
    private int largest;
    private double sampledHeap;
    private double sampledBytes;
    private double ratio = UNMEASURED_RATIO;

    Scales(Store<T, S> store) {
        this.store = store;
    }

    /** Counts a call, and tells whether the key should now be weighed. */
    boolean isDue(Resident<S> key) {
        return ++key.calls >= key.callsToWeigh || wary > key.recordBytes;
    }

    long weigh(Resident<S> key) throws IOException {
        store.records.write(key.entry(), record.restart(), store.logs.dry);
        int bytes = record.size();
        weighings++;
        if (Long.bitCount(weighings) == 1 || weighings % WEIGHINGS_PER_SAMPLE == 0 || bytes / 2 > largest) {
            largest = Math.max(largest, bytes);
            sample(key);
        }
        if (key.recordBytes > 0 && bytes > 3L * key.recordBytes + SURPRISE_BYTES) {
            wary = WARY_BYTES;
            key.callsToWeigh = 1;
        } else {
            wary = Math.max(0, wary - Math.max(bytes, SURPRISE_BYTES));
            key.callsToWeigh = (int) Math.min(2L * key.calls, Math.max(LONGEST_GAP, bytes / BYTES_PER_CALL));
        }
        key.calls = 0;
        key.recordBytes = bytes;
        return RESIDENT_BYTES + (long) (ratio * bytes);
    }

    private void sample(Resident<S> key) throws IOException {
        DataInput in = record.reread();
        long before = Allocations.soFar();
        Object reread = store.records.read(in, store.logs.dry).state().key();
        long heap = Allocations.soFar() - before;
        Store.requireEqual(key.key(), reread);
        if (heap > 0) {
            sampledHeap = sampledHeap / 2 + (double) Math.min(heap, (long) MOST_RATIO * record.size());
            sampledBytes = sampledBytes / 2 + record.size();
            ratio = Math.max(LEAST_RATIO, sampledHeap / sampledBytes);
        }
    }
}
