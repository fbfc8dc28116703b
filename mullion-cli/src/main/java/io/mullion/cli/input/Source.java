package io.mullion.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** The text of a file or a pipe: unpacked if it is gzipped, decoded as UTF-8, without a byte-order mark. */
final class Source implements Closeable {
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int MOST_LEADING_SPACE = 4096;
    private static final int BYTE_ORDER_MARK = 0xFEFF;

    private final PushbackReader text;
    private final boolean empty;
    private final boolean json;

    Source(String name, InputStream bytes) throws IOException {
        // Told that nothing is available, the decoder returns what it has instead of waiting for more.
        var eager = new FixedAvailability(unpack(bytes), 0);
        text = new PushbackReader(new InputStreamReader(eager, UTF_8.newDecoder()), MOST_LEADING_SPACE);
        var start = new StringBuilder();
        int c = text.read();
        if (c == BYTE_ORDER_MARK) {
            c = text.read();
        }
        while (Character.isWhitespace(c) && start.length() < MOST_LEADING_SPACE - 1) {
            start.append((char) c);
            c = text.read();
        }
        empty = c < 0;
        if (!empty) {
            text.unread(start.append((char) c).toString().toCharArray());
        }
        String lowerCase = name.toLowerCase(Locale.ROOT);
        json = c == '{' || (c == '[' && lowerCase.matches(".*\\.(json|jsonl|ndjson)(\\.gz)?"));
    }

    private static InputStream unpack(InputStream bytes) throws IOException {
        var in = new PushbackInputStream(bytes, 2);
        byte[] magic = in.readNBytes(2);
        in.unread(magic);
        boolean gzipped = magic.length == 2 && magic[0] == 0x1F && magic[1] == (byte) 0x8B;
        // Told that nothing is available, gzip would stop silently between two members.
        return gzipped ? new GZIPInputStream(new FixedAvailability(in, 1), BUFFER_BYTES) : in;
    }

    Reader text() {
        return text;
    }

    /** Whether it holds nothing but white space, and so is in no format. */
    boolean isEmpty() {
        return empty;
    }

    boolean isJson() {
        return json;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private static final class FixedAvailability extends FilterInputStream {
        private final int available;

        FixedAvailability(InputStream in, int available) {
            super(in);
            this.available = available;
        }

        @Override
        public int available() {
            return available;
        }
    }
}
