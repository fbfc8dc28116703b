package io.mullion.cli.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a growing file, and then those of each file that takes its name. It never ends, so a reader simply waits
 * for the rest of a half-written line.
 *
 * <p>A file that has been renamed is read until it has been still for a moment, since its writer may not have let go yet.
 * One that has been cut short, and perhaps filled again, is told by its bytes before the place reached.
 */
final class Tail extends InputStream {
    private static final long PAUSE_MILLIS = 25;
    private static final int STILL_PAUSES = 20;
    private static final int RECENT_BYTES = 256;

    private record Opened(FileChannel channel, @Nullable Object key) {}

    private final Path path;
    private final LineEnd lineEnd;

    /** The file being read, then those that have had its name since. */
    private final Deque<Opened> files = new ArrayDeque<>();

    private long position;
    private byte[] recent = {};

    /** Whether the file has given a byte since its start. */
    private boolean begun;

    /** The line end that the file before this one lacked. */
    private ByteBuffer owed = ByteBuffer.allocate(0);

    Tail(Path path, Charset encoding) throws IOException {
        this.lineEnd = new LineEnd(encoding);
        this.path = path;
        files.add(new Opened(FileChannel.open(path), key()));
    }

    private @Nullable Object key() throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    }

    private FileChannel channel() {
        return files.getFirst().channel;
    }

    @Override
    public int available() throws IOException {
        return channel().size() > position ? 1 : 0;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 1 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        int still = 0;
        while (!owed.hasRemaining()) {
            openSuccessor();
            int count = channel().read(ByteBuffer.wrap(buffer, offset, length), position);
            if (wasCut()) {
                restart();
            } else if (count > 0) {
                int zeros = holeIn(buffer, offset, count);
                advance(buffer, offset, zeros > 0 ? zeros : count);
                if (zeros == 0) {
                    begun = true;
                    return count;
                }
            } else if (hasFilledSuccessor() && ++still > STILL_PAUSES) {
                owed = ByteBuffer.wrap(lineEnd.missingAfter(recent, channel()));
                files.removeFirst().channel.close();
                restart();
                still = 0;
            } else {
                pause();
            }
        }
        int count = Math.min(length, owed.remaining());
        owed.get(buffer, offset, count);
        return count;
    }

    /** A writer that does not append goes on at its old place after a cut, and all before that reads as zeros. */
    private int holeIn(byte[] buffer, int offset, int count) {
        int zeros = 0;
        while (!begun && !lineEnd.isWide() && zeros < count && buffer[offset + zeros] == 0) {
            zeros++;
        }
        return zeros;
    }

    private void advance(byte[] buffer, int offset, int count) {
        position += count;
        int fresh = Math.min(count, RECENT_BYTES);
        int kept = Math.min(recent.length, RECENT_BYTES - fresh);
        recent = Arrays.copyOfRange(recent, recent.length - kept, recent.length + fresh);
        System.arraycopy(buffer, offset + count - fresh, recent, kept, fresh);
    }

    private boolean hasFilledSuccessor() throws IOException {
        for (Opened file : files) {
            if (!file.equals(files.getFirst()) && file.channel.size() > 0) {
                return true;
            }
        }
        return false;
    }

    private void restart() {
        position = 0;
        recent = new byte[0];
        begun = false;
    }

    private boolean wasCut() throws IOException {
        ByteBuffer now = ByteBuffer.allocate(recent.length);
        channel().read(now, position - recent.length);
        return now.hasRemaining() || !Arrays.equals(now.array(), recent);
    }

    /** Opens a new file at once, before it can be renamed in its turn. */
    private void openSuccessor() throws IOException {
        try {
            Object key = key();
            if (!Objects.equals(key, files.getLast().key)) {
                files.add(new Opened(FileChannel.open(path), key));
            }
        } catch (NoSuchFileException betweenRenamingAndCreating) {
            // The next look will find it.
        }
    }

    private static void pause() throws InterruptedIOException {
        try {
            Thread.sleep(PAUSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The run has ended");
        }
    }

    @Override
    public void close() throws IOException {
        for (Opened file : files) {
            file.channel.close();
        }
    }
}
