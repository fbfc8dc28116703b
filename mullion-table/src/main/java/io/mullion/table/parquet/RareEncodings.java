package io.mullion.table.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;

/**
 * Rewrites a page that has one of the rarer encodings as a plain one, so that vectors know only one.
 *
 * <p>parquet-column unpacks the deltas. Its readers of byte arrays are not used, since they allocate whatever a damaged
 * length says.
 */
final class RareEncodings {
    /** Writers use 128 to 2,048. */
    private static final int MAX_DELTA_BLOCK = 1 << 16;

    private RareEncodings() {}

    /** The page has at most {@code rows} values. */
    static ByteCursor toPlain(int encoding, ByteCursor in, ColumnType type, int rows) {
        PhysicalType physical = type.physical();
        boolean varying = physical == PhysicalType.BYTE_ARRAY;
        if (in.remaining() == 0) {
            return in;
        } else if (encoding == Encodings.DELTA_BINARY_PACKED
                && (physical == PhysicalType.INT32 || physical == PhysicalType.INT64)) {
            return deltas(in, type.width(), rows);
        } else if (encoding == Encodings.DELTA_LENGTH_BYTE_ARRAY && varying) {
            ByteCursor lengths = deltas(in, Integer.BYTES, rows);
            return byteArrays(ByteCursor.allocate(lengths.remaining()), lengths, in, 0);
        } else if (encoding == Encodings.DELTA_BYTE_ARRAY
                && (varying || physical == PhysicalType.FIXED_LEN_BYTE_ARRAY)) {
            ByteCursor prefixes = deltas(in, Integer.BYTES, rows);
            return byteArrays(prefixes, deltas(in, Integer.BYTES, rows), in, type.width());
        } else if (encoding == Encodings.BYTE_STREAM_SPLIT && !varying) {
            return interleave(in, type.width());
        }
        throw Encodings.unknown(encoding);
    }

    private static ByteCursor deltas(ByteCursor in, int width, int rows) {
        // The library sizes its arrays by this header, unchecked.
        ByteCursor header = in.copy();
        long block = header.readVarint();
        long miniblocks = header.readVarint();
        long count = header.readVarint();
        if (block > MAX_DELTA_BLOCK || miniblocks <= 0 || miniblocks > block || count < 0 || count > rows) {
            throw brokenDeltas();
        }
        ByteCursor.checkedLength(count * Long.BYTES);
        ByteCursor out = ByteCursor.allocate(count * width);
        var stream = ByteBufferInputStream.wrap(ByteBuffer.wrap(in.bytes, in.position(), in.remaining()));
        var reader = new DeltaBinaryPackingValuesReader();
        try {
            reader.initFromPage((int) count, stream);
            for (int i = 0; i < count; i++) {
                // The next value overwrites the upper half of an int, and the last one's goes to the padding.
                out.numbers.putLong(i * width, reader.readLong());
            }
            in.take(stream.position());
        } catch (IOException | RuntimeException e) {
            throw brokenDeltas();
        }
        return out;
    }

    /** Each value is a prefix of the one before it, and a suffix. With a width of 0, each is given its length. */
    private static ByteCursor byteArrays(ByteCursor prefixes, ByteCursor suffixes, ByteCursor in, int width) {
        ByteCursor out = ByteCursor.allocate(plainSize(prefixes.copy(), suffixes.copy(), in.copy(), width));
        ByteBuffer plain = out.copy().numbers;
        int previous = 0;
        while (suffixes.remaining() > 0) {
            int prefix = prefixes.readInt();
            int suffix = suffixes.readInt();
            if (width == 0) {
                plain.putInt(prefix + suffix);
            }
            int start = plain.position();
            plain.put(out.bytes, previous, prefix).put(in.bytes, in.take(suffix), suffix);
            previous = start;
        }
        return out;
    }

    private static long plainSize(ByteCursor prefixes, ByteCursor suffixes, ByteCursor in, int width) {
        long size = 0;
        long length = 0;
        while (suffixes.remaining() > 0) {
            int prefix = prefixes.readInt();
            int suffix = suffixes.readInt();
            in.take(suffix);
            if (prefix < 0 || prefix > length || (width > 0 && prefix + suffix != width)) {
                throw brokenDeltas();
            }
            length = (long) prefix + suffix;
            size += width == 0 ? Integer.BYTES + length : length;
        }
        return size;
    }

    /** The page has the first bytes of all values, then all second bytes, and so on. */
    private static ByteCursor interleave(ByteCursor in, int width) {
        if (in.remaining() % width != 0) {
            throw ParquetException.damaged("a page ends inside a value");
        }
        int count = in.remaining() / width;
        ByteCursor out = ByteCursor.allocate(in.remaining());
        for (int place = 0; place < width; place++) {
            int from = in.take(count);
            for (int i = 0; i < count; i++) {
                out.bytes[i * width + place] = in.bytes[from + i];
            }
        }
        return out;
    }

    /** Rewrites levels of the format's first years, packed from the highest bit down, as runs of one. */
    static ByteCursor bitPackedToRuns(ByteCursor in, int count, int bits) {
        int from = in.take(((long) count * bits + 7) / 8);
        ByteCursor out = ByteCursor.allocate(2L * count);
        for (int i = 0; i < count; i++) {
            long bit = (long) i * bits;
            long word = Long.reverseBytes(in.numbers.getLong(from + (int) (bit >>> 3)));
            out.bytes[2 * i] = 1 << 1;
            out.bytes[2 * i + 1] = (byte) ((word << (bit & 7)) >>> (Long.SIZE - bits));
        }
        return out;
    }

    private static ParquetException brokenDeltas() {
        return ParquetException.damaged("a page of deltas is malformed");
    }
}
