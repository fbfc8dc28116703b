package io.mullion.rocksdb.internal;

import io.mullion.codec.Codec;
import io.mullion.internal.collections.Alarm;
import io.mullion.internal.collections.CachedKey;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.util.TimeDomain;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The stored wake-ups in one kind of time, in the order in which they are due. Each holds its key, or the key's whole
 * record, which starts with the key.
 *
 * <p>Invariant: the head is a copy, on the heap, of all the wake-ups before a point called the horizon. Reading starts at the horizon, so it does not pass
 * again over the tombstones of those that have fired.
 *
 * <p>Cost: one comparison to see that none is due, and one scan each time that the head has been emptied.
 */
final class StoredTimers {
    private static final Comparator<Alarm> ORDER =
            (a, b) -> a.time() != b.time() ? Long.compare(a.time(), b.time()) : Long.compare(a.order(), b.order());

    private static final Alarm START = new Alarm(Long.MIN_VALUE, 0);
    private static final Alarm END = new Alarm(Long.MAX_VALUE, Long.MAX_VALUE);
    private static final int HEAD_BYTES = 64 * 1024;
    private static final int ENTRY_BYTES = 96;

    private final Database database;
    private final Codec<Object> keys;
    private final byte prefix;
    private final ByteSink encoded = new ByteSink();

    private final TreeMap<Alarm, byte[]> head = new TreeMap<>(ORDER);
    private long headBytes;
    private Alarm horizon = END;

    /** None is due before this time. */
    private long earliest = Long.MAX_VALUE;

    StoredTimers(TimeDomain domain, Database database, Codec<Object> keys) {
        this.database = database;
        this.keys = keys;
        this.prefix = (byte) (domain == TimeDomain.EVENT ? 0 : 1);
    }

    static boolean isBefore(Alarm one, Alarm other) {
        return ORDER.compare(one, other) < 0;
    }

    /** Is told that the database has come from a checkpoint. */
    void rewind() {
        horizon = START;
        earliest = START.time();
    }

    /** With its sign flipped, a time sorts by its bytes. */
    private byte[] entryKeyOf(Alarm alarm) {
        return ByteBuffer.allocate(1 + 2 * Long.BYTES)
                .put(prefix)
                .putLong(alarm.time() ^ Long.MIN_VALUE)
                .putLong(alarm.order())
                .array();
    }

    private static Alarm alarmOf(byte[] entryKey) {
        ByteBuffer bytes = ByteBuffer.wrap(entryKey);
        return new Alarm(bytes.getLong(1) ^ Long.MIN_VALUE, bytes.getLong(1 + Long.BYTES));
    }

    /** Stores a wake-up with only its key, in place of any that has the same alarm. */
    void add(Alarm alarm, Object key) throws IOException {
        keys.write(key, encoded.restart());
        put(alarm, encoded.toArray());
    }

    /** Stores a wake-up with these bytes, in place of any that has the same alarm. */
    void put(Alarm alarm, byte[] bytes) throws IOException {
        database.put(Column.TIMERS, entryKeyOf(alarm), bytes);
        earliest = Math.min(earliest, alarm.time());
        if (isBefore(alarm, horizon)) {
            remember(alarm, bytes);
            while (headBytes > 2 * HEAD_BYTES && head.size() > 1) {
                horizon = head.lastKey();
                forget(horizon);
            }
        }
    }

    void remove(Alarm alarm) throws IOException {
        database.delete(Column.TIMERS, entryKeyOf(alarm));
        forget(alarm);
    }

    private void remember(Alarm alarm, byte[] key) {
        byte[] before = head.put(alarm, key);
        headBytes += key.length + (before == null ? ENTRY_BYTES : -before.length);
    }

    private void forget(Alarm alarm) {
        byte[] key = head.remove(alarm);
        if (key != null) {
            headBytes -= ENTRY_BYTES + key.length;
        }
    }

    /** Returns the first, if it is due by this time. */
    @Nullable
    Alarm peek(long limit) throws IOException {
        if (limit < earliest) {
            return null;
        }
        if (head.isEmpty() && !horizon.equals(END)) {
            readOn();
        }
        Alarm first = head.isEmpty() ? null : head.firstKey();
        earliest = first == null ? Long.MAX_VALUE : first.time();
        return earliest <= limit ? first : null;
    }

    /** Finds the key of the wake-up that {@link #peek} has just returned. */
    <S extends KeyState> CachedKey<S> findFirst(WakeUpSchedule.Finder<S> finder) throws IOException {
        byte[] bytes = head.firstEntry().getValue();
        ByteSource in = ByteSource.of(bytes);
        Object key = keys.read(in);
        return finder.find(key, in.available() > 0 ? bytes : null);
    }

    private void readOn() throws IOException {
        database.scan(Column.TIMERS, entryKeyOf(horizon), entryKeyOf(END), (entryKey, key) -> {
            remember(alarmOf(entryKey), key);
            return headBytes < HEAD_BYTES;
        });
        horizon = headBytes < HEAD_BYTES
                ? END
                : new Alarm(head.lastKey().time(), head.lastKey().order() + 1);
    }
}
