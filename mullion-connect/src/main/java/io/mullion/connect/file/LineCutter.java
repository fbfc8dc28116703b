package io.mullion.connect.file;

import io.mullion.connect.ConnectorException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;

/**
 * Cuts a text into runs of whole lines, and keeps the unfinished one.
 *
 * <p>Cost: bytes are read straight into the array that is given out. Only the unfinished line is copied.
 */
final class LineCutter {
    static final int BLOCK_BYTES = 1 << 20;
    static final int LONGEST_LINE = 16 << 20;

    private final InputStream text;
    private final String name;
    private final boolean mayBlock;
    private Charset charset;
    private boolean begun;
    private byte[] buffer;

    /** The unfinished line is between these two. */
    private int from;

    private int to;
    private boolean atEnd;
    private boolean cutShort;

    /**
     * @param start precedes the text
     * @param begun whether earlier lines have settled the byte order
     * @param mayBlock whether a read may wait, so that lines are to be given out before the next
     */
    LineCutter(InputStream text, String name, Charset charset, byte[] start, boolean begun, boolean mayBlock) {
        this.text = text;
        this.name = name;
        this.charset = charset;
        this.buffer = start;
        this.to = start.length;
        this.begun = begun;
        this.mayBlock = mayBlock;
    }

    /**
     * Reads on, and returns the lines that have become whole, if any.
     *
     * @param expected about how many bytes there are to read
     */
    ByteBuffer next(long expected) throws IOException {
        if (to == buffer.length) {
            // A long line doubles its room, so that it is not copied again and again.
            long room = Math.max(Math.min(expected + 1, BLOCK_BYTES), to - from);
            buffer = Arrays.copyOfRange(buffer, from, to + (int) room);
            to -= from;
            from = 0;
        }
        int searched = to;
        fill();
        if (!begun) {
            charset = LineEnds.withByteOrder(charset, buffer, from, to);
        }
        var ends = new LineEnds(charset);
        if (to - from > LONGEST_LINE && ends.endOfLine(buffer, from, to) - from > LONGEST_LINE) {
            throw new ConnectorException("A line of " + name + " is longer than the limit of " + (LONGEST_LINE >> 20)
                    + " MiB. Look for lost line ends, or for a wrong encoding.");
        }
        int fresh = Math.max(from, searched - (searched - from) % ends.width() - ends.width());
        int end = ends.endOfWholeLines(buffer, fresh, to);
        return take(end == fresh ? from : end);
    }

    private void fill() throws IOException {
        cutShort = false;
        try {
            do {
                int count = text.read(buffer, to, buffer.length - to);
                atEnd = count < 0;
                to += Math.max(count, 0);
            } while (!atEnd && to < buffer.length && !mayBlock);
        } catch (EOFException e) {
            atEnd = true;
            cutShort = true;
        }
    }

    /** Takes the unfinished line. */
    ByteBuffer takeRest() {
        return take(to);
    }

    private ByteBuffer take(int end) {
        ByteBuffer lines = ByteBuffer.wrap(buffer, from, end - from);
        begun |= end > from;
        from = end;
        return lines;
    }

    /** Frees the room around the unfinished line. */
    void shrink() {
        buffer = rest();
        from = 0;
        to = buffer.length;
    }

    byte[] rest() {
        return Arrays.copyOfRange(buffer, from, to);
    }

    boolean hasRest() {
        return to > from;
    }

    Charset charset() {
        return charset;
    }

    /** Tells whether the last read came to the end of what there is. */
    boolean isAtEnd() {
        return atEnd;
    }

    /** Tells whether that end is in the midst of compressed data. */
    boolean isCutShort() {
        return cutShort;
    }
}
