package io.mullion.rocksdb.internal;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.checkpoint.KeyRecords;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.collections.CachedKey;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.util.TimeDomain;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The stored keys of one window definition: a record for each, under its identity, and the logs that it refers to. The
 * record of a cached key may be missing or out of date.
 *
 * <p>Cost: one look-up to fetch a key, and mostly none if it has no record.
 */
final class StoredKeys<T, S extends KeyState> {
    /** Takes the records of a scan. */
    interface Visitor<S> {
        void visit(KeyRecords.Entry<S> entry) throws IOException;
    }

    /** The version of what is in the database, and of what a checkpoint holds. */
    private static final int LAYOUT = 2;

    /** The longest record that a timer holds a copy of. A longer one costs more to write twice than to read. */
    private static final int LONGEST_COPY = 1024;

    final Algorithm<T, S> algorithm;
    final Database database;
    final Logs<T> logs;
    final KeyRecords<T, S> records;
    final Codec<Object> keys;
    final KeyFilter filter;
    final StoredDatabase saved;

    private final Codecs codecs;
    private final ByteSink identity = new ByteSink();
    private final ByteSink record = new ByteSink();
    private long size;

    private StoredKeys(HostSpec<T> spec, Database database, Logs<T> logs, Algorithm<T, S> algorithm, long filterBytes) {
        this.filter = new KeyFilter(filterBytes);
        this.algorithm = algorithm;
        this.database = database;
        this.logs = logs;
        this.records = new KeyRecords<>(spec, algorithm, logs::create);
        this.codecs = Objects.requireNonNull(spec.codecs());
        this.keys = codecs.codec(StoredType.unknown());
        this.saved = new StoredDatabase(database);
    }

    static <T> StoredKeys<T, ?> of(HostSpec<T> spec, Database database, long filterBytes) {
        Logs<T> logs = new Logs<>(spec, database);
        return new StoredKeys<>(spec, database, logs, spec.algorithm().apply(logs::create), filterBytes);
    }

    static <S extends KeyState> CachedKey<S> toCached(KeyRecords.Entry<S> entry) {
        CachedKey<S> key = new CachedKey<>(entry.state());
        key.setAlarm(TimeDomain.EVENT, entry.event().time(), entry.event().order());
        key.setAlarm(TimeDomain.PROCESSING, entry.clock().time(), entry.clock().order());
        return key;
    }

    static <S extends KeyState> KeyRecords.Entry<S> toRecord(CachedKey<S> key) {
        return new KeyRecords.Entry<>(key.state, key.alarm(TimeDomain.EVENT), key.alarm(TimeDomain.PROCESSING));
    }

    /** Counts the records. */
    long size() {
        return size;
    }

    private byte[] identityOf(Object key) throws IOException {
        codecs.identify(key, identity.restart());
        return identity.toArray();
    }

    private byte[] identityOf(CachedKey<S> cached) throws IOException {
        return cached.identity != null ? cached.identity : identityOf(cached.key());
    }

    /** Returns a key with its stored state, or null if it has no record. */
    @Nullable
    CachedKey<S> fetch(Object key) throws IOException {
        if (size == 0) {
            return null;
        }
        byte[] id = identityOf(key);
        ByteSource bytes = filter.mayContain(id) ? database.get(Column.KEYS, id) : null;
        if (bytes == null) {
            return null;
        }
        CachedKey<S> cached = decode(key, bytes);
        cached.identity = id;
        return cached;
    }

    /** Returns a key with the state in its record. */
    CachedKey<S> decode(Object key, ByteSource in) throws IOException {
        int length = in.available();
        KeyRecords.Entry<S> entry = records.read(in, logs);
        requireEqual(key, entry.state().key());
        CachedKey<S> cached = toCached(entry);
        cached.stored = true;
        cached.copiedToTimers = in.available() > 0;
        cached.lastLength = length;
        return cached;
    }

    /** Returns a copy of a key's stored state, or null. The key may be of any class, even one that cannot be stored. */
    @Nullable
    S peek(Object key) throws IOException {
        if (size == 0 || !codecs.identifyIfKnown(key, identity.restart())) {
            return null;
        }
        ByteSource bytes = database.get(Column.KEYS, identity.toArray());
        S state = bytes == null ? null : records.read(bytes, logs).state();
        return state != null && key.equals(state.key()) ? state : null;
    }

    /** Refuses a key that its bytes do not stand for. The database would take it for another, or for a new one. */
    static void requireEqual(Object key, Object reread) throws IOException {
        if (!key.equals(reread)) {
            throw unsuitable(key);
        }
    }

    static IOException unsuitable(Object key) {
        return new IOException("The key " + key + " is not the same key once it is stored. Give "
                + key.getClass().getTypeName() + " an equals that compares all the stored fields, and no others");
    }

    /**
     * Writes a key's record, and the tails of its logs.
     *
     * @param copy whether the key's timers should get a copy, if it is short. The record then says so
     * @return the copy for the timers, or null
     */
    byte @Nullable [] put(CachedKey<S> cached, boolean copy) throws IOException {
        records.write(toRecord(cached), record.restart(), logs);
        boolean copied = copy && record.size() <= LONGEST_COPY;
        if (copied) {
            record.write(1);
        }
        byte[] id = identityOf(cached);
        database.put(Column.KEYS, id, record.array(), record.size());
        if (!cached.stored) {
            cached.stored = true;
            filter.add(id);
            size++;
        }
        return copied ? record.toArray() : null;
    }

    /** Deletes a key's record, if it has one. */
    void delete(CachedKey<S> cached) throws IOException {
        if (cached.stored) {
            byte[] id = identityOf(cached);
            database.delete(Column.KEYS, id);
            filter.remove(id);
            size--;
        }
    }

    /** Reads each record in turn, and keeps none. */
    void forEach(Visitor<S> visitor) throws IOException {
        if (size > 0) {
            database.scan(Column.KEYS, new byte[0], null, (key, bytes) -> {
                visitor.visit(records.read(ByteSource.of(bytes), logs));
                return true;
            });
        }
    }

    /** Starts a checkpoint with the counts, and the number that the next wake-up gets. */
    void writeHeader(CheckpointOutput out, long nextOrder) throws IOException {
        out.data().writeInt(LAYOUT);
        out.data().writeLong(size);
        out.data().writeLong(logs.nextId);
        out.data().writeLong(nextOrder);
    }

    /** Reads what was saved, and returns the number that the next wake-up gets. */
    long load(CheckpointInput in) throws IOException {
        int layout = in.data().readInt();
        if (layout < 1 || layout > LAYOUT) {
            throw new IOException("Its state on disk has layout " + layout + ", and this release reads up to layout "
                    + LAYOUT + ". Use the release that wrote it");
        }
        size = in.data().readLong();
        logs.nextId = in.data().readLong();
        long nextOrder = in.data().readLong();
        if (layout == 1) {
            saved.loadFiles(in);
        } else {
            size += saved.load(in);
        }
        return nextOrder;
    }

    /** Tells the filter of the keys that have been loaded. It reads the whole column once, and decodes nothing. */
    void fillFilter() throws IOException {
        database.scan(Column.KEYS, new byte[0], null, (id, bytes) -> {
            filter.add(id);
            return true;
        });
    }
}
