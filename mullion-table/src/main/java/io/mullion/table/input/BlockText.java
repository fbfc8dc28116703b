package io.mullion.table.input;

import io.mullion.connect.file.FileBlock;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** The text of a block, after what the one before it left unparsed. Unless the file ends there, it never says that it has ended. */
public final class BlockText extends Reader {
    /** Says that a parser would have to wait for the next block. */
    public static final class ExhaustedException extends IOException {}

    private final String text;
    private final CoderResult decoded;
    private final boolean ends;
    private int at;

    public BlockText(String before, FileBlock block) {
        ByteBuffer bytes = block.bytes();
        CharsetDecoder decoder = block.charset().newDecoder();
        CharBuffer chars = CharBuffer.allocate((int) Math.ceil(bytes.remaining() * (double) decoder.maxCharsPerByte()));
        decoded = decoder.decode(bytes, chars, true);
        chars.flip();
        if (block.isFirst() && chars.hasRemaining() && chars.get(0) == Spaces.BYTE_ORDER_MARK) {
            chars.position(1);
        }
        text = before + chars;
        ends = block.isEnd();
    }

    public String firstLine() {
        return text.lines().findFirst().orElse("");
    }

    public String from(long offset) {
        return text.substring((int) offset);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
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
