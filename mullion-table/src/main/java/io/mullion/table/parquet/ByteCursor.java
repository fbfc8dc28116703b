package io.mullion.table.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A position in a range of bytes, which it never leaves: a read past the end is reported as damage. */
final class ByteCursor {
    /** Arrays of pages have so many spare bytes at their end, so that bits can be read a whole word at a time. */
    static final int PADDING = Long.BYTES;

    /** The most bytes that a page or a footer may have. Writers aim at 1 MB for a page, and DuckDB at up to 100 MB. */
    private static final int MAX_BYTES = 512 << 20;

    final byte[] bytes;
    /** All of {@link #bytes}, for numbers at absolute positions. */
    final ByteBuffer numbers;

    private final int end;
    private int position;

    ByteCursor(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        this.numbers = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        this.position = from;
        this.end = to;
    }

    /** A cursor over a new, padded array. */
    static ByteCursor allocate(long length) {
        return new ByteCursor(new byte[checkedLength(length) + PADDING], 0, (int) length);
    }

    /** A cursor at the start of this one's array, or of a new one if that is too short. */
    ByteCursor reuse(int length) {
        return length >= 0 && length <= bytes.length - PADDING ? new ByteCursor(bytes, 0, length) : allocate(length);
    }

    static int checkedLength(long length) {
        if (length < 0) {
            throw ParquetException.damaged("a length is negative");
        }
        if (length > MAX_BYTES) {
            throw new ParquetException(
                    "A page or the footer of the Parquet file takes more than " + (MAX_BYTES >> 20) + " MB",
                    "Write the file again with smaller pages or fewer rows");
        }
        return (int) length;
    }

    int position() {
        return position;
    }

    int remaining() {
        return end - position;
    }

    /** Passes so many bytes, and returns where they start. */
    int take(long length) {
        if (length < 0 || length > end - position) {
            throw ParquetException.damaged("some data is shorter than its stated length");
        }
        int start = position;
        position += (int) length;
        return start;
    }

    /** Passes so many bytes, and returns a cursor over them. */
    ByteCursor slice(long length) {
        int start = take(length);
        return new ByteCursor(bytes, start, position);
    }

    ByteCursor copy() {
        return new ByteCursor(bytes, position, end);
    }

    int readByte() {
        return bytes[take(1)] & 0xFF;
    }

    int readInt() {
        return numbers.getInt(take(Integer.BYTES));
    }

    long readLong() {
        return numbers.getLong(take(Long.BYTES));
    }

    void readLongs(long[] out, int at, int count) {
        numbers.position(take((long) count * Long.BYTES)).asLongBuffer().get(out, at, count);
    }

    long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw ParquetException.damaged("a number is too long");
    }
}
