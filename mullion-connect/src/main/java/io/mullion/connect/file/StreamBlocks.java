package io.mullion.connect.file;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.Source;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The blocks of a pipe or a stream. A thread of its own waits for them, a few ahead of the job. */
final class StreamBlocks implements Source<FileBlock> {
    private static final int QUEUED_BLOCKS = 4;
    private static final int LEAST_ROOM = 64 * 1024;

    /** Opening a named pipe waits for its writer. */
    interface StreamOpener {
        InputStream open() throws IOException;
    }

    private final BlockingQueue<FileBlock> queue = new ArrayBlockingQueue<>(QUEUED_BLOCKS);
    private final StreamOpener opener;
    private final String name;
    private final Charset charset;
    private final Thread thread = new Thread(this::produce, "mullion-pipe");
    private volatile @Nullable Throwable failure;
    private volatile boolean waitsForBytes;
    private boolean once;

    StreamBlocks(StreamOpener opener, String name, Charset charset) {
        this.opener = opener;
        this.name = name;
        this.charset = charset;
    }

    @Override
    public void open(ConnectorContext context) {
        once = context.isOnce();
        if (context.checkpointFolder().isPresent() && !once) {
            context.log(
                    Level.WARNING,
                    "The input " + name
                            + " cannot be read again, so a crash loses what it has given since the last checkpoint.");
        }
        // A read from a pipe cannot be interrupted, and must not keep the process alive.
        thread.setDaemon(true);
        thread.start();
    }

    private void produce() {
        waitsForBytes = true;
        try (InputStream bytes = opener.open();
                InputStream text = Decompressor.wholeTextOf(bytes)) {
            var cutter = new LineCutter(text, name, charset, new byte[0], false, true);
            Set<FileBlock.Mark> first = Set.of(FileBlock.Mark.FIRST);
            while (!cutter.isAtEnd()) {
                waitsForBytes = true;
                ByteBuffer lines = cutter.next(Math.max(LEAST_ROOM, text.available()));
                waitsForBytes = false;
                if (lines.hasRemaining()) {
                    queue.put(new FileBlock(1, name, 0, lines, cutter.charset(), first));
                    first = Set.of();
                }
            }
            if (cutter.isCutShort()) {
                throw Decompressor.damaged(name, new EOFException());
            }
            Set<FileBlock.Mark> marks = EnumSet.of(FileBlock.Mark.END, FileBlock.Mark.LAST);
            marks.addAll(first);
            queue.put(new FileBlock(1, name, 0, cutter.takeRest(), cutter.charset(), marks));
        } catch (ZipException e) {
            failure = Decompressor.damaged(name, e);
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            failure = e;
        }
    }

    @Override
    public Status poll(Batch<FileBlock> batch, Duration wait) throws Exception {
        boolean alive = thread.isAlive();
        boolean waited = waitsForBytes;
        FileBlock block = queue.poll(alive ? wait.toNanos() : 0, TimeUnit.NANOSECONDS);
        if (block != null) {
            batch.add(block);
            return block.isLast() ? Status.END : Status.MORE;
        }
        if (!alive && failure instanceof Exception e) {
            throw e;
        }
        if (!alive && failure instanceof Error e) {
            throw e;
        }
        // No later run could have the rest, so one that reads once must not end at a pause.
        return waited && waitsForBytes && !once ? Status.CAUGHT_UP : Status.MORE;
    }

    @Override
    public Map<String, String> position() {
        return Map.of();
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
