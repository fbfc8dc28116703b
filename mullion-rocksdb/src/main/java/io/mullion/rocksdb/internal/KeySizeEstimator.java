package io.mullion.rocksdb.internal;

import io.mullion.internal.collections.CachedKey;
import io.mullion.internal.seam.KeyState;
import java.io.DataInput;
import java.io.IOException;

/**
 * Estimates the heap that a cached key takes, which its functions may grow in place at any call. It is the size of the
 * key's record, times what reading records back has been seen to allocate for each of their bytes.
 *
 * <p>A key is weighed after its first call, which also shows a class that cannot be stored. The gaps then double, up to
 * a limit that grows with the record. All keys may start to grow within one gap, so now and then one is weighed out of
 * turn, and after one that has tripled so are the next few hundred.
 *
 * <p>Cost: for keys that stay in the cache and keep their size, about two weighings in {@value #LONGEST_GAP} calls, and
 * at most 18 bytes encoded for each call.
 */
final class KeySizeEstimator<T, S extends KeyState> {
    /** A {@link CachedKey}, and its slots in the table and in a queue. */
    private static final int OVERHEAD_BYTES = 176;

    private static final int ARRAY_BYTES = 20;

    private static final int LONGEST_GAP = 512;
    private static final int BYTES_PER_CALL = 16;

    // The allowance for weighing out of turn, in bytes of records: what adds to it, and the least that takes from it.
    private static final int ALLOWED_PER_CALL = 2;
    private static final int ALLOWED_AFTER_SURPRISE = 256 * 1024;
    private static final int LEAST_COST = ALLOWED_PER_CALL * LONGEST_GAP;

    // Bytes of heap for a byte of a record. Named state is read lazily, so it shows less than it will take.
    private static final int LEAST_RATIO = 3;
    private static final int UNMEASURED_RATIO = 8;
    private static final int MOST_RATIO = 32;
    private static final int WEIGHINGS_PER_SAMPLE = 256;

    private final StoredKeys<T, S> store;
    private final ByteSink record = new ByteSink();

    private long allowance;
    private long weighings;
    private int largest;
    private double sampledHeap;
    private double sampledBytes;
    private double ratio = UNMEASURED_RATIO;

    KeySizeEstimator(StoredKeys<T, S> store) {
        this.store = store;
    }

    /** Counts a call, and tells whether the key should now be weighed. */
    boolean isDue(CachedKey<S> key) {
        if (++key.changes >= key.weighingGap) {
            return true;
        }
        allowance += ALLOWED_PER_CALL;
        int cost = Math.max(LEAST_COST, key.lastLength);
        if (allowance < cost) {
            return false;
        }
        allowance -= cost;
        return true;
    }

    /** Weighs a key by the record that it has just been read from. Most such keys leave again after one call. */
    long weighStored(CachedKey<S> key) {
        key.weighingGap = 2;
        return weightOf(key, key.lastLength);
    }

    private long weightOf(CachedKey<S> key, int bytes) {
        return OVERHEAD_BYTES + (long) (ratio * bytes) + (key.identity == null ? 0 : ARRAY_BYTES + key.identity.length);
    }

    long weigh(CachedKey<S> key) throws IOException {
        store.records.write(StoredKeys.toRecord(key), record.restart(), store.logs.forMeasuring);
        int bytes = record.size();
        weighings++;
        if (Long.bitCount(weighings) == 1 || weighings % WEIGHINGS_PER_SAMPLE == 0 || bytes / 2 > largest) {
            largest = Math.max(largest, bytes);
            sample(key);
        }
        long weight = weightOf(key, bytes);
        if (key.weight() > 0 && weight > 3 * key.weight()) {
            allowance = Math.max(allowance, ALLOWED_AFTER_SURPRISE);
            key.weighingGap = 1;
        } else {
            long gap = Math.max(2L * key.changes, key.weighingGap);
            key.weighingGap = (int) Math.min(gap, Math.max(LONGEST_GAP, bytes / BYTES_PER_CALL));
        }
        key.changes = 0;
        key.lastLength = bytes;
        return weight;
    }

    private void sample(CachedKey<S> key) throws IOException {
        DataInput in = record.reread();
        long before = Allocations.soFar();
        Object reread = store.records.read(in, store.logs.forMeasuring).state().key();
        long heap = Allocations.soFar() - before;
        StoredKeys.requireEqual(key.key(), reread);
        if (heap > 0) {
            sampledHeap = sampledHeap / 2 + (double) Math.min(heap, (long) MOST_RATIO * record.size());
            sampledBytes = sampledBytes / 2 + record.size();
            ratio = Math.max(LEAST_RATIO, sampledHeap / sampledBytes);
        }
    }
}
