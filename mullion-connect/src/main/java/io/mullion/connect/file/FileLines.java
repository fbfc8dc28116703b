package io.mullion.connect.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.util.Arrays;

/**
 * Reads the lines of an open file, from where it has been given up to.
 *
 * <p>Cost: a plain file is entered at that place. A compressed one is decompressed from its start.
 */
final class FileLines implements Closeable {
    private final ChannelInput bytes;
    private final InputStream text;
    private final FileFingerprint.Builder given;
    private final LineCutter cutter;
    private byte[] carried;

    FileLines(FileChannel channel, TrackedFile file, Charset charset) throws IOException {
        var start = new ChannelInput(channel, 0);
        start.limit(file.seen.length());
        InputStream whole = Decompressor.textOf(start);
        long offset = file.given.length();
        if (Decompressor.decompresses(whole)) {
            bytes = start;
            text = whole;
            given = FileFingerprint.Builder.of(whole, offset);
        } else {
            long first = file.is(TrackedFile.Flag.BEGUN) ? offset : afterZeros(channel, file, charset);
            bytes = new ChannelInput(channel, first);
            text = bytes;
            given = FileFingerprint.Builder.of(channel, first);
        }
        carried = file.carried;
        cutter = new LineCutter(text, file.name, charset, carried, file.is(TrackedFile.Flag.BEGUN), false);
    }

    /** A writer that does not append goes on at its old place after a truncation, and all before that reads as zeros. */
    private static long afterZeros(FileChannel channel, TrackedFile file, Charset charset) throws IOException {
        var start = new ChannelInput(channel, 0);
        start.limit(file.seen.length());
        byte[] buffer = new byte[8192];
        long zeros = 0;
        for (int count = start.read(buffer); count > 0; count = start.read(buffer)) {
            int at = 0;
            while (at < count && buffer[at] == 0) {
                at++;
            }
            zeros += at;
            if (at < count) {
                break;
            }
        }
        int width = new LineEnds(charset).width();
        return zeros < width ? 0 : zeros - (zeros - file.carried.length % width) % width;
    }

    /** @param whole whether an unfinished line at the limit counts */
    ByteBuffer next(long limit, boolean whole) throws IOException {
        bytes.limit(limit);
        ByteBuffer lines =
                cutter.next(Decompressor.decompresses(text) ? LineCutter.BLOCK_BYTES : Math.max(0, bytes.remaining()));
        if (whole && cutter.isAtEnd() && !cutter.isCutShort()) {
            lines.limit(cutter.takeRest().limit());
        }
        int old = Math.min(carried.length, lines.remaining());
        carried = Arrays.copyOfRange(carried, old, carried.length);
        given.add(lines.array(), lines.arrayOffset() + lines.position() + old, lines.remaining() - old);
        if (cutter.isAtEnd()) {
            cutter.shrink();
        }
        return lines;
    }

    FileFingerprint given() {
        return given.build();
    }

    /** Returns what is left of the line that the text continues. */
    byte[] carried() {
        return carried;
    }

    byte[] rest() {
        return cutter.rest();
    }

    boolean hasRest() {
        return cutter.hasRest() || cutter.isCutShort();
    }

    boolean isAtEnd() {
        return cutter.isAtEnd();
    }

    boolean isCutShort() {
        return cutter.isCutShort();
    }

    Charset charset() {
        return cutter.charset();
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
