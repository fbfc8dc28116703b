package io.mullion.internal.checkpoint;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.codec.UnreadableValueException;
import io.mullion.internal.collections.Alarm;
import io.mullion.internal.collections.Entries;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.Log;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of a key that every host reads: the key, its wake-ups, and its state with its logs in line.
 *
 * @param <T> the type of the elements
 * @param <S> the state of a key
 */
public final class KeyRecords<T, S extends KeyState> implements Storage<T> {
    /** Names a sequence of records, each after a true, that ends with a false. */
    public static final String FORMAT = "keys";

    /**
     * One key.
     *
     * @param state its state, bound to it
     * @param event its wake-up by the watermark
     * @param clock its wake-up by the clock
     * @param <S> the state of a key
     */
    public record Entry<S>(S state, Alarm event, Alarm clock) {}

    private final Algorithm<T, S> algorithm;
    private final Supplier<Log<T>> logs;
    private final Codecs codecs;
    private final Codec<Object> keys;
    private final Codec<T> elements;

    /** Prepares for one host, into whose logs the elements are read. */
    public KeyRecords(HostSpec<T> spec, Algorithm<T, S> algorithm, Supplier<Log<T>> logs) {
        this.algorithm = algorithm;
        this.logs = logs;
        this.codecs = Objects.requireNonNull(spec.codecs());
        this.keys = codecs.codec(StoredType.unknown());
        this.elements = codecs.codec(spec.elementType());
    }

    /** Gives a host each record of a sequence. */
    public static void readAll(DataInput in, DurableHost<?> host) throws IOException {
        while (in.readBoolean()) {
            host.restoreKey(in);
        }
    }

    /** Writes one record. */
    public void write(Entry<S> entry, DataOutput out) throws IOException {
        write(entry, out, this);
    }

    /** Writes one record, for a host that stores logs apart. */
    public void write(Entry<S> entry, DataOutput out, Storage<T> storage) throws IOException {
        keys.write(entry.state.key(), out);
        write(entry.event, out);
        write(entry.clock, out);
        algorithm.write(entry.state, out, storage);
    }

    private static void write(Alarm alarm, DataOutput out) throws IOException {
        out.writeLong(alarm.time());
        if (alarm.time() != Algorithm.NEVER) {
            out.writeLong(alarm.order());
        }
    }

    /** Reads one record. */
    public Entry<S> read(DataInput in) throws IOException {
        return read(in, this);
    }

    /** Reads one record, for a host that stores logs apart. */
    public Entry<S> read(DataInput in, Storage<T> storage) throws IOException {
        Object key = keys.read(in);
        Alarm event = readAlarm(in);
        Alarm clock = readAlarm(in);
        S state = algorithm.read(in, storage);
        state.bind(key);
        return new Entry<>(state, event, clock);
    }

    /** Returns the refusal of a second record of one key. */
    public IOException duplicate(Object key) {
        return codecs.hasChangedClasses()
                ? UnreadableValueException.nowEqual("keys", key)
                : new IOException("Two stored keys equal " + key
                        + ". Store all the fields that the key's equals compares, and no others");
    }

    private static Alarm readAlarm(DataInput in) throws IOException {
        long time = in.readLong();
        return time == Algorithm.NEVER ? Alarm.NONE : new Alarm(time, in.readLong());
    }

    @Override
    public <V> Codec<V> codec(StoredType<V> type) {
        return codecs.codec(type);
    }

    @Override
    public BinaryIo.@Nullable Reader valueChecker() {
        return codecs.valueChecker();
    }

    @Override
    public void writeLog(Log<T> log, DataOutput out) throws IOException {
        Entries<T> entries = log.read();
        out.writeInt(entries.size());
        for (int i = 0; i < entries.size(); i++) {
            out.writeLong(entries.tag(i));
            elements.write(entries.element(i), out);
        }
    }

    @Override
    public Log<T> readLog(DataInput in) throws IOException {
        Log<T> log = logs.get();
        for (int left = in.readInt(); left > 0; left--) {
            long tag = in.readLong();
            log.append(elements.read(in), tag);
        }
        return log;
    }
}
