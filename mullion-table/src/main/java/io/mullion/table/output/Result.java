package io.mullion.table.output;

import io.mullion.table.row.Key;
import io.mullion.table.row.KeyCodec;
import io.mullion.table.sort.SpillCodec;
import io.mullion.table.sort.SpillStrings;
import io.mullion.table.value.Cells;
import io.mullion.table.value.PrintedTime;
import io.mullion.windows.Timing;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** One firing. Results sort by window end, then key. */
public final class Result implements Comparable<Result> {
    final Key key;
    final long start;
    final long end;
    final Timing timing;
    final @Nullable Object[] values;
    private final boolean hasEstimate;

    /** A window without bounds has 0 for both. */
    public Result(Key key, long start, long end, Timing timing, @Nullable Object[] values, boolean hasEstimate) {
        this.key = key;
        this.start = start;
        this.end = end;
        this.timing = timing;
        this.values = values;
        this.hasEstimate = hasEstimate;
    }

    public Key key() {
        return key;
    }

    public long start() {
        return start;
    }

    public long end() {
        return end;
    }

    public Timing timing() {
        return timing;
    }

    /** The text of an aggregate's value, or null if it has none. */
    public @Nullable String value(int aggregate) {
        Object value = values[aggregate];
        return value == null ? null : Cells.text(value);
    }

    /** Whether any value is an estimate. */
    public boolean hasEstimate() {
        return hasEstimate;
    }

    @Override
    public int compareTo(Result other) {
        return end != other.end ? Long.compare(end, other.end) : key.compareTo(other.key);
    }

    static final class Codec implements SpillCodec<Result> {
        private final KeyCodec keys = new KeyCodec();

        @Override
        public void write(Result result, DataOutput out) throws IOException {
            keys.write(result.key, out);
            out.writeLong(result.start);
            out.writeLong(result.end);
            out.writeUTF(result.timing.name());
            out.writeInt(result.values.length);
            for (Object value : result.values) {
                writeValue(value, out);
            }
            out.writeBoolean(result.hasEstimate);
        }

        @Override
        public Result read(DataInput in) throws IOException {
            return new Result(
                    keys.read(in),
                    in.readLong(),
                    in.readLong(),
                    Timing.valueOf(in.readUTF()),
                    readValues(in),
                    in.readBoolean());
        }

        @Override
        public long heapBytes(Result result) {
            long bytes = 64 + keys.heapBytes(result.key);
            for (Object value : result.values) {
                bytes += value instanceof String text ? SpillStrings.heapBytes(text) : 48;
            }
            return bytes;
        }

        private static void writeValue(@Nullable Object value, DataOutput out) throws IOException {
            out.writeByte(
                    value instanceof Long
                            ? 'L'
                            : value instanceof BigDecimal ? 'D' : value instanceof PrintedTime ? 'P' : 'T');
            SpillStrings.write(value == null ? null : value.toString(), out);
            if (value instanceof PrintedTime time) {
                out.writeLong(time.millis());
            }
        }

        private static @Nullable Object[] readValues(DataInput in) throws IOException {
            @Nullable Object[] values = new Object[in.readInt()];
            for (int i = 0; i < values.length; i++) {
                byte type = in.readByte();
                String text = SpillStrings.read(in);
                values[i] = text == null
                        ? null
                        : switch (type) {
                            case 'L' -> Long.valueOf(text);
                            case 'D' -> new BigDecimal(text);
                            case 'P' -> new PrintedTime(in.readLong(), text);
                            default -> text;
                        };
            }
            return values;
        }
    }
}
