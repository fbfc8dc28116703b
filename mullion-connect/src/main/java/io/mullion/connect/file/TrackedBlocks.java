package io.mullion.connect.file;

import io.mullion.connect.ConnectorContext;
import io.mullion.connect.ConnectorException;
import io.mullion.connect.Source;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of regular files. Its position is the end of the last block of each.
 *
 * <p>While it follows, a thread of its own also scans, so that files are opened before they are deleted even when the job
 * is stalled. The two threads share this object's lock.
 */
final class TrackedBlocks implements Source<FileBlock> {
    /** Scans take at most about a tenth of the time, up to a pause of a second. */
    private static final int PAUSE_FACTOR = 10;

    private static final long LONGEST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** A followed line that has lacked its end for this long may never get one. */
    private static final long STUCK_NANOS = TimeUnit.SECONDS.toNanos(3);

    /**
     * @param scan the least time between two scans
     * @param still how long a renamed file must not grow to count as whole
     */
    record Pauses(Duration scan, Duration still) {
        static final Pauses DEFAULT = new Pauses(Duration.ofMillis(25), Duration.ofMillis(500));
    }

    /** What exists from {@link #open} on. */
    private record Opened(ConnectorContext context, FileInputs inputs, FileScanner scanner, BlockOrder order) {}

    private final List<String> names;
    private final Predicate<Path> excluded;
    private final Charset charset;
    private final Pauses pauses;
    private final TrackedFiles tracked = new TrackedFiles();
    private boolean follows;
    private @Nullable Opened opened;
    private long nextScan;
    private boolean scannedSinceCaughtUp;
    private boolean needsFirstCheckpoint;
    private boolean waiting;
    private boolean closed;

    TrackedBlocks(List<String> names, Predicate<Path> excluded, Charset charset, boolean follows, Pauses pauses) {
        this.names = names;
        this.excluded = excluded;
        this.charset = charset;
        this.follows = follows;
        this.pauses = pauses;
    }

    @Override
    public synchronized void open(ConnectorContext context) throws IOException {
        boolean grows = follows || context.isOnce();
        follows &= !context.isOnce();
        Path checkpoints = context.checkpointFolder().map(FileInputs::absolute).orElse(null);
        var inputs = new FileInputs(names, excluded.or(path -> checkpoints != null && path.startsWith(checkpoints)));
        if (checkpoints != null && inputs.liesIn(checkpoints)) {
            throw new ConnectorException("An input lies in the checkpoint folder " + checkpoints
                    + ". Give the checkpoints a folder of their own.");
        }
        boolean first = context.position().isEmpty();
        inputs.check(first, grows);
        List<String> before = tracked.restore(context.position());
        List<TrackedFile> known = tracked.all();
        opened = new Opened(
                context,
                inputs,
                new FileScanner(inputs, tracked),
                new BlockOrder(inputs, tracked, charset, follows, grows, checkpoints != null, pauses.still));
        scan();
        needsFirstCheckpoint = first;
        if (!first
                && Collections.disjoint(before, inputs.absoluteNames())
                && known.stream().noneMatch(file -> file.listed != null && file.listed.isInput())) {
            throw context.cannotResume(
                    "that run read " + (before.size() == 1 ? before.get(0) : "other files")
                            + ", and this one names none of its files",
                    "Name the same input");
        }
        if (follows) {
            var watcher = new Thread(this::watch, "mullion-files");
            watcher.setDaemon(true);
            watcher.start();
        }
    }

    private synchronized void watch() {
        try {
            while (!closed) {
                try {
                    scanIfDue();
                } catch (IOException e) {
                    // A poll will meet it too if it lasts, and can report it.
                    nextScan = System.nanoTime();
                }
                TimeUnit.NANOSECONDS.timedWait(this, Math.max(nextScan - System.nanoTime(), pauses.scan.toNanos()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void scanIfDue() throws IOException {
        if (System.nanoTime() - nextScan >= 0) {
            scan();
        }
    }

    /** Looks at the files now. */
    synchronized void scan() throws IOException {
        long began = System.nanoTime();
        Opened run = Objects.requireNonNull(opened);
        run.scanner.scan();
        run.order.rewind();
        long now = System.nanoTime();
        nextScan = now + Math.max(pauses.scan.toNanos(), Math.min(PAUSE_FACTOR * (now - began), LONGEST_PAUSE_NANOS));
        scannedSinceCaughtUp = true;
    }

    @Override
    public synchronized Status poll(Batch<FileBlock> batch, Duration wait) throws IOException, InterruptedException {
        Opened run = Objects.requireNonNull(opened);
        if (follows || waiting) {
            scanIfDue();
        }
        BlockOrder.Step step;
        try {
            step = run.order.step(batch::add);
        } catch (ListedFile.ChangedException e) {
            scan();
            step = BlockOrder.Step.PROGRESS;
        }
        tracked.losses.forEach(loss -> run.context.log(Level.WARNING, loss));
        tracked.losses.clear();
        if (needsFirstCheckpoint) {
            // A file that is rotated before the first checkpoint would be taken for one from before the job.
            // The request waits for the first block, so a job that fails on that block leaves no checkpoint.
            needsFirstCheckpoint = false;
            run.context.requestCheckpoint();
        }
        waiting = step == BlockOrder.Step.WAITING;
        if (step == BlockOrder.Step.PROGRESS) {
            return Status.MORE;
        }
        if (!waiting && !follows) {
            reportUnfinished(run.context, file -> true, " yet, and waits for the next run.");
            return Status.END;
        }
        if (!waiting && scannedSinceCaughtUp) {
            scannedSinceCaughtUp = false;
            reportUnfinished(run.context, TrackedBlocks::isNewlyStuck, " yet, and waits for one.");
            return Status.CAUGHT_UP;
        }
        TimeUnit.NANOSECONDS.timedWait(this, Math.min(wait.toNanos(), nextScan - System.nanoTime()));
        return Status.MORE;
    }

    /** A writer with a buffer leaves half a line all the time, so each file is mentioned once. */
    private static boolean isNewlyStuck(TrackedFile file) {
        boolean newly = !file.waitReported && System.nanoTime() - file.grewAt > STUCK_NANOS;
        file.waitReported |= newly;
        return newly;
    }

    private void reportUnfinished(ConnectorContext context, Predicate<TrackedFile> which, String outlook) {
        for (TrackedFile file : tracked.all()) {
            if (file.hasUnfinishedLine() && which.test(file)) {
                context.log(Level.INFO, "The last line of " + file.name + " has no line end" + outlook);
            }
        }
    }

    @Override
    public synchronized Map<String, String> position() {
        return tracked.save(Objects.requireNonNull(opened).inputs.absoluteNames());
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        notifyAll();
        try (tracked) {
            if (follows && opened != null && opened.context.isStopping()) {
                reportUnfinished(opened.context, file -> true, ", and has not been read.");
            }
        }
    }
}
