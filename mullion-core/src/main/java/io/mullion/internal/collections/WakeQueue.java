package io.mullion.internal.collections;

import io.mullion.internal.util.TimeDomain;
import io.mullion.internal.util.Times;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The keys that want waking in one kind of time. They leave in order of time, and keys with the same time leave in the
 * order in which they asked.
 *
 * <p>Keys with the same time share a bucket, so that the heap orders times and not keys. Buckets are found through a
 * small cache. A miss only opens a further bucket for the same time, which sorts after the earlier ones.
 *
 * <p>Cost: O(1) to join a bucket or to leave the queue, O(log n) to open or close a bucket.
 *
 * @param <S> the state of a key
 */
public final class WakeQueue<S extends KeyEntry> {
    private static final int CACHE_BITS = 12;
    private static final int PREFETCH = 64;
    private static final int FEW = 4;

    // Drained buckets are used again, up to this many and this size.
    private static final int SPARES = 256;
    private static final int SPARE_SLOTS = 2048;

    private final boolean eventTime;
    private final BucketHeap buckets = new BucketHeap();
    private final ArrayDeque<WakeBucket> spares = new ArrayDeque<>();
    private @Nullable WakeBucket[] cache = new WakeBucket[1 << 4];

    /** Counts the keys that have ever been added. It numbers the buckets, so a number plus a slot is below the next. */
    private long added;

    private boolean placesHeld;
    private int deserted;

    /** Creates an empty queue. A key can be in one queue of each kind of time. */
    public WakeQueue(TimeDomain domain) {
        eventTime = domain == TimeDomain.EVENT;
    }

    /** Returns the time at which the key is woken, or {@link Times#NONE} if it is not in the queue. */
    public long timeOf(S key) {
        WakeBucket bucket = key.bucket(eventTime);
        return bucket == null ? Times.NONE : bucket.time;
    }

    /** Adds a key that is not in the queue. */
    public void add(S key, long time) {
        WakeBucket bucket = cache[slotOf(time)];
        if (bucket == null || bucket.time != time || bucket.live == 0) {
            bucket = open(time);
        }
        if (bucket.size == bucket.keys.length) {
            makeRoom(bucket);
        }
        added++;
        bucket.live++;
        seat(key, bucket, bucket.size++);
    }

    /** Times that are close mostly get slots that are close, since they are used together. */
    private int slotOf(long time) {
        return ((int) (((time >> 4) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - CACHE_BITS)) + (int) time)
                & (cache.length - 1);
    }

    private WakeBucket open(long time) {
        if (buckets.size() > cache.length / 4 && cache.length < 1 << CACHE_BITS) {
            cache = new WakeBucket[cache.length * 4];
        }
        WakeBucket bucket = spares.isEmpty() ? new WakeBucket(eventTime) : spares.removeLast();
        bucket.time = time;
        bucket.number = added;
        bucket.size = 0;
        bucket.next = 0;
        buckets.add(bucket);
        cache[slotOf(time)] = bucket;
        return bucket;
    }

    private void seat(KeyEntry key, WakeBucket bucket, int slot) {
        bucket.keys[slot] = key;
        key.enter(bucket, slot);
    }

    private void makeRoom(WakeBucket bucket) {
        @Nullable KeyEntry[] keys = bucket.keys;
        if (bucket.live > keys.length / 2 || placesHeld) {
            bucket.keys = Arrays.copyOf(keys, keys.length + Math.max(4, keys.length / 2));
            return;
        }
        bucket.keys = new KeyEntry[keys.length];
        bucket.size = 0;
        bucket.next = 0;
        for (KeyEntry key : keys) {
            if (key != null) {
                seat(key, bucket, bucket.size++);
            }
        }
    }

    /** Tells whether the key is in the queue. */
    public boolean contains(S key) {
        return key.bucket(eventTime) != null;
    }

    /** Returns the key that would leave next, if it is due by {@code limit}, and leaves it in the queue. */
    @SuppressWarnings("unchecked") // Only add stores keys.
    public @Nullable S peek(long limit) {
        for (WakeBucket bucket = buckets.due(limit); bucket != null; bucket = buckets.due(limit)) {
            if (bucket.live > 0) {
                while (bucket.keys[bucket.next] == null) {
                    bucket.next++;
                }
                return (S) bucket.keys[bucket.next];
            }
            closeFirst(bucket);
            deserted--;
        }
        return null;
    }

    /** Takes the key out of the queue, if it is in it. */
    public void cancel(S key) {
        WakeBucket bucket = key.bucket(eventTime);
        if (bucket == null) {
            return;
        }
        unseat(key, bucket, key.slot(eventTime));
        if (bucket.live == 0 && ++deserted > 64 + buckets.size() / 2) {
            buckets.removeDeserted();
            deserted = 0;
        }
    }

    private void unseat(KeyEntry key, WakeBucket bucket, int slot) {
        bucket.keys[slot] = null;
        bucket.live--;
        key.leave(eventTime);
    }

    /** While places are held, a key keeps its place until it leaves. Buckets then grow, and do not close their holes. */
    public void holdPlaces(boolean held) {
        placesHeld = held;
    }

    /** Returns where a key stands. Two places can be compared if no key has been added between, or places were held. */
    public Alarm placeOf(S key) {
        WakeBucket bucket = key.bucket(eventTime);
        return bucket == null ? Alarm.NONE : new Alarm(bucket.time, bucket.number + key.slot(eventTime));
    }

    /** Takes out each key that is due by {@code limit} and wakes it. A woken key may ask again, for any time. */
    @SuppressWarnings("unchecked") // Only add stores keys.
    public void drain(long limit, Waker<S> waker) throws Exception {
        for (WakeBucket bucket = buckets.due(limit); bucket != null; bucket = buckets.due(limit)) {
            if (bucket.live == 0) {
                closeFirst(bucket);
                deserted--;
                continue;
            }
            int slot = bucket.next++;
            if (slot % PREFETCH == 0 && bucket.size - slot > FEW) {
                waker.expect(bucket.keys, slot, Math.min(bucket.size, slot + PREFETCH));
            }
            KeyEntry key = bucket.keys[slot];
            if (key != null) {
                long time = bucket.time;
                waker.beforeLeaving((S) key);
                unseat(key, bucket, slot);
                if (bucket.live == 0) {
                    closeFirst(bucket);
                }
                waker.wake((S) key, time);
            }
        }
    }

    private void closeFirst(WakeBucket bucket) {
        buckets.removeFirst();
        if (spares.size() < SPARES && bucket.keys.length <= SPARE_SLOTS) {
            spares.addLast(bucket);
        }
        if (cache[slotOf(bucket.time)] == bucket) {
            cache[slotOf(bucket.time)] = null;
        }
    }

    /**
     * Wakes a key.
     *
     * @param <S> the state of a key
     */
    @FunctionalInterface
    public interface Waker<S> {
        /** Wakes a key at the time that it asked for. */
        void wake(S key, long time) throws Exception;

        /** Is told of a key that is about to be woken, while it still has its place. It must not change the queue. */
        default void beforeLeaving(S key) {}

        /** Is told of keys that are about to be woken, with null for any that have left. */
        default void expect(@Nullable KeyEntry[] keys, int from, int to) {}
    }
}
