package io.mullion.internal.contents;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.aggregate.FlatAggregate;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.seam.Log;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.user.FiringSink;
import io.mullion.windows.GlobalWindow;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FlatFoldTest {
    /** Release 0.1.0 stored these accumulators as objects. */
    @Test
    @SuppressWarnings("unchecked")
    void wordsAndObjectsAreStoredAlike() throws Exception {
        var all = (FlatAggregate<Long, Object, Object>) (Object) Aggregates.<Long>all(
                Aggregates.count(),
                Aggregates.maxLong(n -> n),
                Aggregates.average(n -> n),
                Aggregates.variance(n -> n));
        List<Object> results = new ArrayList<>();
        var sink = new FiringSink<Object>() {
            @Override
            public void value(Object value) {
                results.add(value);
            }

            @Override
            public void elements(Iterable<Object> elements) {
                throw new AssertionError();
            }
        };
        List<FoldContents<Long>> folds = List.of(
                new AggregateFold<>(all, StoredType.unknown(), sink), new FlatFold<>(all, StoredType.unknown(), sink));
        for (int writer = 0; writer < 2; writer++) {
            var cell = new Cell();
            folds.get(writer).open(cell);
            folds.get(writer).add(cell, 9L, 0);
            folds.get(writer).add(cell, 1L, 0);
            var bytes = new ByteArrayOutputStream();
            try (var out = new ObjectOutputStream(bytes)) {
                folds.get(writer).write(cell, out, new Serializing());
            }
            FoldContents<Long> reader = folds.get(1 - writer);
            var read = new Cell();
            reader.read(read, new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())), new Serializing());
            reader.add(read, 2L, 0);
            reader.fire(read, GlobalWindow.get());
        }
        assertThat(results).hasSize(2).containsOnly(List.of(3L, 9L, 4.0, 19.0));
    }

    private static final class Serializing implements Storage<Long> {
        @Override
        public <V> Codec<V> codec(StoredType<V> type) {
            return new Codec<>() {
                @Override
                public void write(V value, DataOutput out) throws IOException {
                    ((ObjectOutputStream) out).writeObject(value);
                }

                @Override
                @SuppressWarnings("unchecked")
                public V read(DataInput in) throws IOException {
                    try {
                        return (V) ((ObjectInputStream) in).readObject();
                    } catch (ClassNotFoundException e) {
                        throw new IOException(e);
                    }
                }
            };
        }

        @Override
        public void writeLog(Log<Long> log, DataOutput out) {
            throw new AssertionError();
        }

        @Override
        public Log<Long> readLog(DataInput in) {
            throw new AssertionError();
        }
    }
}
