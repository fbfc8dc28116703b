package io.mullion.table.input;

import io.mullion.connect.file.FileBlock;
import io.mullion.table.value.Spaces;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * The text of a block, after what the one before it left unparsed. Unless the file ends there, it never says that it
 * has ended. It keeps all that it has given, for the bookmark.
 */
public final class BlockText extends Reader {
    /** Says that a parser would have to wait for the next block. */
    public static final class ExhaustedException extends IOException {}

    private static final int PIECE_BYTES = 8192;

    private final StringBuilder text;
    private final InputStream in;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes = ByteBuffer.allocate(PIECE_BYTES);
    private final CharBuffer chars;
    private final boolean ends;
    private CoderResult decoded = CoderResult.UNDERFLOW;
    private boolean mayHaveMark;
    private boolean drained;
    private int at;

    /** Reads the block's bytes through a stream, which may leave plain rows out. */
    public BlockText(String before, FileBlock block, InputStream in) {
        this.text = new StringBuilder(before);
        this.in = in;
        this.decoder = block.charset().newDecoder();
        this.chars = CharBuffer.allocate((int) Math.ceil(PIECE_BYTES * (double) decoder.maxCharsPerByte()));
        this.ends = block.isEndOfFile();
        this.mayHaveMark = block.isFirst();
    }

    /** Returns the bytes of a block as a stream. */
    public static InputStream bytesOf(FileBlock block) {
        ByteBuffer bytes = block.bytes();
        return new ByteArrayInputStream(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    }

    public static String firstLineOf(FileBlock block) {
        return new BlockText("", block, bytesOf(block))
                .from(0)
                .lines()
                .findFirst()
                .orElse("");
    }

    /** Returns all the text from a place on, also what no parser has asked for. */
    public String from(long offset) {
        try {
            while (!drained) {
                decodeMore();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.substring((int) offset);
    }

    private void decodeMore() throws IOException {
        int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
        bytes.position(bytes.position() + Math.max(0, count)).flip();
        decoded = decoder.decode(bytes, chars.clear(), count < 0);
        bytes.compact();
        chars.flip();
        if (mayHaveMark && chars.hasRemaining()) {
            mayHaveMark = false;
            chars.position(chars.get(0) == Spaces.BYTE_ORDER_MARK ? 1 : 0);
        }
        text.append(chars.toString());
        drained = count < 0 || decoded.isError();
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        while (at == text.length() && !drained) {
            decodeMore();
        }
        if (at == text.length()) {
            if (decoded.isError()) {
                decoded.throwException();
            }
            if (ends) {
                return -1;
            }
            throw new ExhaustedException();
        }
        int count = Math.min(length, text.length() - at);
        text.getChars(at, at + count, buffer, offset);
        at += count;
        return count;
    }

    @Override
    public void close() {}
}
