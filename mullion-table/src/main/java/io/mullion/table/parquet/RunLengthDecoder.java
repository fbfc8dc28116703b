package io.mullion.table.parquet;

import java.util.Arrays;

/** Decodes the hybrid of repeated and bit-packed runs, in which levels, dictionary codes and booleans are stored. */
final class RunLengthDecoder {
    private final ByteCursor in;
    private final int bits;
    private final int bound;

    private long left;
    private boolean packed;
    private int repeated;
    private long bitPosition;

    /** Values have so many bits, and any that is not below the bound is damage. The cursor's array must be padded. */
    RunLengthDecoder(ByteCursor in, int bits, int bound) {
        if (bits > Integer.SIZE) {
            throw ParquetException.damaged("a page has codes of " + bits + " bits");
        }
        this.in = in;
        this.bits = bits;
        this.bound = bound;
    }

    /** Plain booleans are one bit-packed run without a header. */
    static RunLengthDecoder ofPlainBits(ByteCursor in) {
        var decoder = new RunLengthDecoder(in, 1, 2);
        decoder.startPacked(in.remaining());
        return decoder;
    }

    /** Passes the next values if they are one run of the given value, as the levels of a page without nulls are. */
    boolean skipRepeated(int value, int count) {
        while (left == 0) {
            startRun();
        }
        if (packed || repeated != value || left < count) {
            return false;
        }
        left -= count;
        return true;
    }

    void read(int[] out, int from, int to) {
        for (int at = from; at < to; ) {
            while (left == 0) {
                startRun();
            }
            int end = at + (int) Math.min(left, to - at);
            if (packed) {
                unpack(out, at, end);
            } else {
                Arrays.fill(out, at, end, repeated);
            }
            left -= end - at;
            at = end;
        }
    }

    private void startRun() {
        long header = in.readVarint();
        long length = Math.min(header >>> 1, Integer.MAX_VALUE);
        if ((header & 1) == 1) {
            startPacked(length);
            return;
        }
        long value = 0;
        for (int shift = 0; shift < bits; shift += Byte.SIZE) {
            value |= (long) in.readByte() << shift;
        }
        if (value >= bound) {
            throw outOfRange();
        }
        packed = false;
        repeated = (int) value;
        left = length;
    }

    /** A group is eight values. Some writers leave out the bytes of the last group that hold none. */
    private void startPacked(long groups) {
        long length = Math.min(groups * bits, in.remaining());
        packed = true;
        bitPosition = (long) in.take(length) * Byte.SIZE;
        left = bits == 0 ? groups * 8 : length * Byte.SIZE / bits;
    }

    private void unpack(int[] out, int from, int to) {
        // Single bytes are quicker than a ByteBuffer's words until the code is fully compiled.
        byte[] bytes = in.bytes;
        int width = bits;
        long mask = (1L << width) - 1;
        long greatest = bound - 1L;
        long bit = bitPosition;
        long negativeIfPast = 0;
        for (int i = from; i < to; i++) {
            int at = (int) (bit >>> 3);
            long word = (bytes[at] & 0xFFL) | ((bytes[at + 1] & 0xFFL) << 8) | ((bytes[at + 2] & 0xFFL) << 16);
            if (width > 17) {
                word |= ((bytes[at + 3] & 0xFFL) << 24) | ((bytes[at + 4] & 0xFFL) << 32);
            }
            long value = (word >>> (bit & 7)) & mask;
            out[i] = (int) value;
            negativeIfPast |= greatest - value;
            bit += width;
        }
        bitPosition = bit;
        if (negativeIfPast < 0) {
            throw outOfRange();
        }
    }

    private static ParquetException outOfRange() {
        return ParquetException.damaged("a dictionary code or a level is out of range");
    }
}
