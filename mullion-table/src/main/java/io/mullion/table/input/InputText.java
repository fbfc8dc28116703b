package io.mullion.table.input;

import io.mullion.connect.file.FileSource;
import io.mullion.table.error.DataException;
import io.mullion.table.spec.Dialect;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The text of a file or a pipe: unpacked if it is compressed, decoded, without a byte-order mark. */
public final class InputText implements Closeable {
    private final String name;
    private final RewindableReader text;
    private final int first;
    private final boolean grows;

    /** @param bytes as {@link #unpack} gives them */
    public InputText(String name, InputStream bytes, Dialect dialect) throws IOException {
        this(name, new InputStreamReader(new Eager(bytes), dialect.encoding().newDecoder()));
    }

    public InputText(String name, Reader decoded) throws IOException {
        this.name = name;
        this.grows = decoded instanceof BlockText;
        text = new RewindableReader(decoded);
        text.skipByteOrderMark();
        first = text.peek(afterWhiteSpace(0));
    }

    /** Returns the same stream if it is not compressed. */
    public static BufferedInputStream unpack(String name, BufferedInputStream bytes) throws IOException {
        BufferedInputStream in = bytes;
        BinaryFormat format = BinaryFormat.of(in);
        if (format == BinaryFormat.GZIP || format == BinaryFormat.ZSTD) {
            in = new BufferedInputStream(FileSource.decompress(in));
            format = BinaryFormat.of(in);
        }
        refuse(name, format == BinaryFormat.PARQUET ? null : format);
        return in;
    }

    /** Tells the format of unpacked bytes by their start, and takes none. Null is text. */
    public static Dialect.@Nullable Format typedFormat(BufferedInputStream unpacked) throws IOException {
        return BinaryFormat.of(unpacked) == BinaryFormat.PARQUET ? Dialect.Format.PARQUET : null;
    }

    /** Refuses a file whose first block shows that it is not text. */
    public static void requireText(String name, ByteBuffer start) {
        try {
            var bytes =
                    new ByteArrayInputStream(start.array(), start.arrayOffset() + start.position(), start.remaining());
            refuse(name, BinaryFormat.of(new BufferedInputStream(bytes)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void refuse(String name, @Nullable BinaryFormat format) {
        if (format != null) {
            throw new DataException(name + " is not CSV or JSON text, but " + format.description + ".");
        }
    }

    private int afterWhiteSpace(int from) throws IOException {
        int at = from;
        while (Character.isWhitespace(text.peek(at))) {
            at++;
        }
        return at;
    }

    public String name() {
        return name;
    }

    public RewindableReader text() {
        return text;
    }

    /** Whether it holds nothing but white space, and so is in no format. */
    public boolean isEmpty() {
        return first < 0;
    }

    /** Whether another parser is to go on where this text ends. */
    public boolean grows() {
        return grows;
    }

    /** The first character that is not white space. */
    public int first() {
        return first;
    }

    /** The next such, which it may have to wait for. */
    public int second() throws IOException {
        return text.peek(afterWhiteSpace(afterWhiteSpace(0) + 1));
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    /** Told that nothing is available, the decoder returns what it has instead of waiting for more. */
    private static final class Eager extends FilterInputStream {
        Eager(InputStream in) {
            super(in);
        }

        @Override
        public int available() {
            return 0;
        }
    }
}
