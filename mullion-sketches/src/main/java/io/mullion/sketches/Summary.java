package io.mullion.sketches;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The storage that distinct counts and quantiles share. Each value is reduced to a 64-bit <em>word</em>: its hash for a
 * distinct count, and its bits for a quantile. A summary holds a sketch, which may be absent, and the words that are not
 * yet in the sketch. Both lie in one array of bytes, so every host can store them without a codec:
 *
 * <pre>version:byte size:short sketchLength:int sketch words:long... room</pre>
 *
 * <p>Invariant: there is a sketch only once there have been more than {@value #EXACT} words. Whether an answer is exact
 * thus depends on the values alone, not on their order or grouping.
 *
 * <p>A summary with a limit of its own begins as {@link ExactValues}, and takes the form above, with a sketch, once it
 * has more different words than that.
 *
 * <p>Cost: the sketch is unpacked and packed once for each {@value #EXACT} words, and for each merge of two sketches.
 */
abstract class Summary {
    static final int EXACT = 1000;

    private static final byte VERSION = 1;
    private static final int SIZE_AT = 1;
    private static final int SKETCH_LENGTH_AT = 3;
    private static final int HEADER = 7;

    /** Checkpoints know this field by its name, where a user's accumulator holds a summary. */
    byte[] bytes;

    Summary(byte[] bytes) {
        this.bytes = bytes;
    }

    static byte[] empty() {
        return pack(new byte[0]);
    }

    private static byte[] pack(byte[] sketch) {
        return ByteBuffer.allocate(HEADER + sketch.length)
                .put(VERSION)
                .putShort((short) 0)
                .putInt(sketch.length)
                .put(sketch)
                .array();
    }

    /** Adds one word to bytes in the form above. It is not called while the bytes are {@link ExactValues}. */
    abstract void insert(long word);

    final void addWord(long word) {
        if (holdsExactValues()) {
            keepOrSketch(ExactValues.add(bytes, word));
        } else {
            insert(word);
        }
    }

    private void addWord(long word, long times) {
        for (long i = 0; i < times; i++) {
            addWord(word);
        }
    }

    final boolean holdsExactValues() {
        return bytes[0] == ExactValues.VERSION;
    }

    private void keepOrSketch(byte[] counts) {
        bytes = counts;
        if (ExactValues.isOverLimit(counts)) {
            bytes = pack(sketchOf(this));
        }
    }

    /** Sorts in the pending words, which may prove to be too many, and tells whether all words are still known. */
    final boolean sortAndCheckExact() {
        if (holdsExactValues()) {
            keepOrSketch(ExactValues.sorted(bytes));
        }
        return !hasSketch();
    }

    /** Visits the words that are not in the sketch. */
    final void forEachWord(ExactValues.Visitor visitor) {
        if (holdsExactValues()) {
            ExactValues.forEach(bytes, visitor);
        } else {
            for (long word : words()) {
                visitor.visit(word, 1);
            }
        }
    }

    /** Returns one sketch of all the values of these summaries. */
    abstract byte[] sketchOf(Summary... summaries);

    /** Checks the version at every access, because a restore may have set bytes that a later release wrote. */
    private ByteBuffer buffer() {
        if (bytes[0] != VERSION) {
            throw new IllegalStateException(unknown(bytes[0]));
        }
        return ByteBuffer.wrap(bytes);
    }

    private static String unknown(byte version) {
        return "A stored sketch has format version " + version + ", and this Mullion knows up to " + ExactValues.VERSION
                + ". Use the release that wrote it, or a later one.";
    }

    final int size() {
        return buffer().getShort(SIZE_AT);
    }

    private int offsetOf(int index) {
        return HEADER + buffer().getInt(SKETCH_LENGTH_AT) + index * Long.BYTES;
    }

    final boolean hasSketch() {
        return !holdsExactValues() && offsetOf(0) > HEADER;
    }

    final byte[] sketch() {
        return Arrays.copyOfRange(bytes, HEADER, offsetOf(0));
    }

    final long word(int index) {
        return buffer().getLong(offsetOf(index));
    }

    final long[] words() {
        long[] words = new long[size()];
        buffer().position(offsetOf(0)).asLongBuffer().get(words);
        return words;
    }

    /** Puts a word before the one at this index. If that makes too many, all go into the sketch. */
    final void insert(int index, long word) {
        int size = size();
        int end = offsetOf(size);
        if (end == bytes.length) {
            bytes = Arrays.copyOf(bytes, offsetOf(hasSketch() ? EXACT + 1 : Math.min(EXACT + 1, 2 * size + 1)));
        }
        int at = offsetOf(index);
        System.arraycopy(bytes, at, bytes, at + Long.BYTES, end - at);
        buffer().putLong(at, word).putShort(SIZE_AT, (short) (size + 1));
        if (size == EXACT) {
            bytes = pack(sketchOf(this));
        }
    }

    final void include(Summary other) {
        if (other.hasSketch() && holdsExactValues() && ExactValues.total(bytes) <= EXACT) {
            // Overlapping windows mostly add a sketch to little or nothing. A copy saves unpacking it.
            byte[] own = bytes;
            bytes = other.bytes.clone();
            ExactValues.forEach(own, this::addWord);
        } else if (other.hasSketch()
                || (hasSketch() && other.holdsExactValues() && ExactValues.total(other.bytes) > EXACT)) {
            bytes = pack(sketchOf(this, other));
        } else if (holdsExactValues() && other.holdsExactValues() && ExactValues.size(other.bytes) > 0) {
            keepOrSketch(ExactValues.union(bytes, other.bytes));
        } else {
            other.forEachWord(this::addWord);
        }
    }

    final void writeBytes(DataOutput out) throws IOException {
        out.write(bytes, 0, holdsExactValues() ? ExactValues.length(bytes) : offsetOf(size()));
    }

    static byte[] readBytes(DataInput in) throws IOException {
        byte version = in.readByte();
        if (version == ExactValues.VERSION) {
            return ExactValues.read(in);
        }
        if (version != VERSION) {
            throw new IOException(unknown(version));
        }
        short size = in.readShort();
        int sketchLength = in.readInt();
        byte[] bytes = new byte[HEADER + sketchLength + size * Long.BYTES];
        ByteBuffer.wrap(bytes).put(version).putShort(size).putInt(sketchLength);
        in.readFully(bytes, HEADER, bytes.length - HEADER);
        return bytes;
    }
}
