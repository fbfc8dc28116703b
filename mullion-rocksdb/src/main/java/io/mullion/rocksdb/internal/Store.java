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
 * <p>Cost: one look-up to fetch a key, and none while no key is stored.
 */
final class Store<T, S extends KeyState> {
    /** Takes the records of a scan. */
    interface Visitor<S> {
        void visit(KeyRecords.Entry<S> entry) throws IOException;
    }

    /** The version of what is in the database, and of what {@link #save} writes. */
    private static final int LAYOUT = 1;

    final Algorithm<T, S> algorithm;
    final Database database;
    final Logs<T> logs;
    final KeyRecords<T, S> records;
    final Codec<Object> keys;

    private final Codecs codecs;
    private final DatabaseFiles files;
    private final ByteSink identity = new ByteSink();
    private final ByteSink record = new ByteSink();
    private long size;

    private Store(HostSpec<T> spec, Database database, Logs<T> logs, Algorithm<T, S> algorithm) {
        this.algorithm = algorithm;
        this.database = database;
        this.logs = logs;
        this.records = new KeyRecords<>(spec, algorithm, logs::create);
        this.codecs = Objects.requireNonNull(spec.codecs());
        this.keys = codecs.codec(StoredType.unknown());
        this.files = new DatabaseFiles(database);
    }

    static <T> Store<T, ?> of(HostSpec<T> spec, Database database) {
        Logs<T> logs = new Logs<>(spec, database);
        return new Store<>(spec, database, logs, spec.algorithm().apply(logs::create));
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

    /** Returns a key with its stored state, or null if it has no record. */
    @Nullable
    CachedKey<S> fetch(Object key) throws IOException {
        byte[] bytes = size == 0 ? null : database.get(Column.KEYS, identityOf(key));
        if (bytes == null) {
            return null;
        }
        KeyRecords.Entry<S> entry = records.read(ByteSource.of(bytes), logs);
        requireEqual(key, entry.state().key());
        CachedKey<S> cached = toCached(entry);
        cached.stored = true;
        cached.lastLength = bytes.length;
        return cached;
    }

    /** Returns a copy of a key's stored state, or null. The key may be of any class, even one that cannot be stored. */
    @Nullable
    S peek(Object key) throws IOException {
        if (size == 0 || !codecs.identifyIfKnown(key, identity.restart())) {
            return null;
        }
        byte[] bytes = database.get(Column.KEYS, identity.toArray());
        S state =
                bytes == null ? null : records.read(ByteSource.of(bytes), logs).state();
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

    /** Writes a key's record, and the tails of its logs. */
    void put(CachedKey<S> cached) throws IOException {
        records.write(toRecord(cached), record.restart(), logs);
        database.put(Column.KEYS, identityOf(cached.key()), record.toArray());
        size += cached.stored ? 0 : 1;
        cached.stored = true;
    }

    /** Deletes a key's record, if it has one. */
    void delete(CachedKey<S> cached) throws IOException {
        if (cached.stored) {
            database.delete(Column.KEYS, identityOf(cached.key()));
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

    /** Saves the whole database, and the number that the next wake-up gets. */
    void save(CheckpointOutput out, long nextOrder) throws IOException {
        out.data().writeInt(LAYOUT);
        out.data().writeLong(size);
        out.data().writeLong(logs.nextId);
        out.data().writeLong(nextOrder);
        files.save(out);
    }

    /** Reads what was saved, and returns the number that the next wake-up gets. */
    long load(CheckpointInput in) throws IOException {
        int layout = in.data().readInt();
        if (layout != LAYOUT) {
            throw new IOException("Its state on disk has layout " + layout + ", and this release reads layout " + LAYOUT
                    + ". Use the release that wrote it");
        }
        size = in.data().readLong();
        logs.nextId = in.data().readLong();
        long nextOrder = in.data().readLong();
        files.load(in);
        return nextOrder;
    }
}
