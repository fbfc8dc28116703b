package io.mullion.internal.collections;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A binary heap of buckets, earliest first. It keeps their times in an array of its own, where {@code PriorityQueue}
 * would visit two buckets for each comparison (the session benchmark).
 */
final class BucketHeap {
    private long[] times = new long[8];
    private WakeBucket[] buckets = new WakeBucket[8];
    private int size;

    int size() {
        return size;
    }

    /** Returns the earliest bucket if its time is at most the limit, or else null. */
    @Nullable
    WakeBucket due(long limit) {
        return size > 0 && times[0] <= limit ? buckets[0] : null;
    }

    private boolean isBefore(int index, long time, WakeBucket bucket) {
        return times[index] != time ? times[index] < time : buckets[index].number < bucket.number;
    }

    void add(WakeBucket bucket) {
        if (size == times.length) {
            times = Arrays.copyOf(times, size * 2);
            buckets = Arrays.copyOf(buckets, size * 2);
        }
        siftUp(size++, bucket.time, bucket);
    }

    private void siftUp(int from, long time, WakeBucket bucket) {
        int at = from;
        while (at > 0 && !isBefore((at - 1) >> 1, time, bucket)) {
            at = move((at - 1) >> 1, at);
        }
        times[at] = time;
        buckets[at] = bucket;
    }

    private int move(int from, int to) {
        times[to] = times[from];
        buckets[to] = buckets[from];
        return from;
    }

    /** Moves the gap down to a leaf, and fills it from there: the last bucket mostly belongs at the bottom. */
    void removeFirst() {
        int at = 0;
        for (int child = 1; child < size - 1; child = 2 * at + 1) {
            long left = times[child];
            long right = times[child + 1];
            int tie = left == right && buckets[child + 1].number < buckets[child].number ? 1 : 0;
            at = move(child + (right < left ? 1 : tie), at);
        }
        if (at != --size) {
            siftUp(at, times[size], buckets[size]);
        }
        Arrays.fill(buckets, size, size + 1, null);
    }

    /** Removes the buckets that no key is left in. */
    void removeDeserted() {
        WakeBucket[] all = Arrays.copyOf(buckets, size);
        Arrays.fill(buckets, 0, size, null);
        size = 0;
        for (WakeBucket bucket : all) {
            if (bucket.live > 0) {
                add(bucket);
            }
        }
    }
}
