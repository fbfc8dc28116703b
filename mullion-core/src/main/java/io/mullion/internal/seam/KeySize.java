package io.mullion.internal.seam;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.codec.Codecs;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How much one key holds, found by writing it to nowhere.
 *
 * @param key the key
 * @param elements its buffered elements, exactly
 * @param bytes the rest of its state, roughly: without codecs, a value or a member of a collection counts as one word
 */
public record KeySize(Object key, long elements, long bytes) {
    static <T, S extends KeyState> KeySize of(S state, Algorithm<T, S> algorithm, @Nullable Codecs codecs) {
        CountingStorage<T> counter = new CountingStorage<>(codecs);
        DataOutputStream out = new DataOutputStream(OutputStream.nullOutputStream());
        try {
            algorithm.write(state, out, counter);
        } catch (IOException | RuntimeException ignored) {
            // A key further up may be in the middle of a firing. Part of its size is better than no message.
        }
        return new KeySize(
                state.key(),
                counter.elements + algorithm.elementsOutsideLogs(state),
                out.size() + counter.words * Long.BYTES);
    }

    /** Compares by elements, and then by bytes. */
    public boolean exceeds(KeySize other) {
        return elements != other.elements ? elements > other.elements : bytes > other.bytes;
    }

    /** Names the larger part. */
    public String describe() {
        if (elements == 0) {
            return "about " + bytes + " bytes of state";
        }
        return elements + (elements == 1 ? " buffered element" : " buffered elements");
    }

    /** Counts what it is given to write. */
    private static final class CountingStorage<T> implements Storage<T> {
        private static final String WRITE_ONLY = "A measured key is not read back.";

        private long elements;
        private long words;
        private final @Nullable Codecs codecs;

        CountingStorage(@Nullable Codecs codecs) {
            this.codecs = codecs;
        }

        @Override
        public <V> Codec<V> codec(StoredType<V> type) {
            return codecs != null
                    ? codecs.codec(type)
                    : new Codec<>() {
                        @Override
                        public void write(V value, DataOutput out) {
                            words += 1 + members(value);
                        }

                        @Override
                        public V read(DataInput in) {
                            throw new UnsupportedOperationException(WRITE_ONLY);
                        }
                    };
        }

        private static int members(Object value) {
            if (value instanceof Collection<?> collection) {
                return collection.size();
            }
            if (value instanceof Map<?, ?> map) {
                return map.size();
            }
            return value instanceof CharSequence text ? text.length() / Long.BYTES : 0;
        }

        @Override
        public void writeLog(Log<T> log, DataOutput out) {
            elements += log.read().size();
        }

        @Override
        public Log<T> readLog(DataInput in) {
            throw new UnsupportedOperationException(WRITE_ONLY);
        }
    }
}
