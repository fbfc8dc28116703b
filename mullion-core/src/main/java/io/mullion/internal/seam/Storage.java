package io.mullion.internal.seam;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * How a host turns the parts of a key's state into bytes.
 *
 * @param <T> the type of the elements
 */
public interface Storage<T> {
    /** Returns the type's own codec if it has one, and otherwise the host's. */
    <V> Codec<V> codec(StoredType<V> type);

    /** Writes a log's id, where the host stores logs apart, or else its entries. */
    void writeLog(Log<T> log, DataOutput out) throws IOException;

    /** Reads what {@link #writeLog} wrote. */
    Log<T> readLog(DataInput in) throws IOException;

    /** See {@link Codecs#valueChecker}. */
    default BinaryIo.@Nullable Reader valueChecker() {
        return null;
    }
}
