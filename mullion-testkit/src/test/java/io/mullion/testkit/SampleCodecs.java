package io.mullion.testkit;

import io.mullion.codec.Codec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.Function;

final class SampleCodecs {
    /** For an array of one number. */
    static final Codec<long[]> BOX = new Codec<>() {
        @Override
        public void write(long[] box, DataOutput out) throws IOException {
            out.writeLong(box[0]);
        }

        @Override
        public long[] read(DataInput in) throws IOException {
            return new long[] {in.readLong()};
        }
    };

    private SampleCodecs() {}

    /** For values that go to text and back. */
    static <T> Codec<T> byText(Function<String, T> parse) {
        return new Codec<>() {
            @Override
            public void write(T value, DataOutput out) throws IOException {
                out.writeUTF(value.toString());
            }

            @Override
            public T read(DataInput in) throws IOException {
                return parse.apply(in.readUTF());
            }
        };
    }
}
