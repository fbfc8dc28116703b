package io.mullion.connect;

import io.mullion.BadElement;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.internal.util.CheckpointPacer;
import io.mullion.time.TimestampAssigner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/**
 * A job with its sources and sinks open, from {@link Connect#start}. Call {@link #readToEnd}, then {@link #finish} if
 * that returned true, and close it.
 */
public final class ConnectedJob implements AutoCloseable {
    /** How long a round of polls lasts while there is nothing to read. */
    private static final Duration QUIET_ROUND = Duration.ofMillis(20);

    private final Connect connect;
    private final Job job;
    private final List<ConnectedSource<?>> sources;
    private final List<ConnectedSink<?>> sinks;
    private final CheckpointCoordinator checkpoints;
    private boolean finishIsDue;
    private boolean closed;

    private ConnectedJob(Connect connect, Job job, JobOptions options) {
        this.connect = connect;
        this.job = job;
        this.sources = connect.sources;
        this.sinks = connect.sinks;
        this.checkpoints = new CheckpointCoordinator(
                connect, job, options.checkpointFolder().orElse(null));
    }

    static ConnectedJob start(Connect connect, JobOptions options) {
        connect.stop.runsHere();
        ConnectedJob started = null;
        try {
            ConnectedSink<BadElement> bad = connect.badElements;
            // The job's lock keeps a second process off the sinks, so it is taken first and freed last.
            Job job = connect.pipeline.start(
                    bad == null
                            ? options
                            : options.withBadElements(each -> bad.write(each, TimestampAssigner.NO_TIMESTAMP)));
            started = new ConnectedJob(connect, job, options);
            started.checkpoints.openAll();
            return started;
        } catch (RuntimeException | Error e) {
            ConnectedJob failed = started;
            try (failed) {
                throw e;
            } finally {
                connect.stop.runClosed();
            }
        }
    }

    /**
     * Returns the job, for reading its metrics or inspecting it. Do not push elements into it or take its checkpoints,
     * which this object does. Closing this object closes the job, which keeps its last {@linkplain Job#stats counts}.
     */
    public Job job() {
        return job;
    }

    /** Tells whether the job has finished, in this run or in the one whose checkpoint it started from. */
    public boolean isFinished() {
        return checkpoints.isFinished();
    }

    /**
     * Feeds the job until all sources have ended, and takes a checkpoint. The windows that wait for the end stay open.
     *
     * @return true if the caller should now call {@link #finish}. It is false if the run was stopped, if it reads
     *     once, or if the job had finished in an earlier run
     */
    public boolean readToEnd() {
        requireOpen();
        connect.stop.runsHere();
        checkpoints.commitRestored();
        if (isFinished()) {
            // This fires nothing, and makes the counts those that the job ended with.
            job.finish();
            return false;
        }
        job.followWallClock();
        checkpoints.takeIfRequested();
        boolean busy = false;
        boolean ended;
        do {
            Duration round = checkpoints.isUnderWay() ? CheckpointPacer.WAIT : QUIET_ROUND;
            // A source that waits would hold up another that has elements.
            busy = pollAll(round, busy && sources.size() > 1 ? Duration.ZERO : round.dividedBy(sources.size()));
            ended = allHaveEnded();
            if (!ended) {
                goOn();
            }
        } while (!ended && !connect.stop.isRequested());
        flush();
        checkpoints.takeIfChanged();
        finishIsDue = ended && !connect.once;
        return finishIsDue;
    }

    /** After the job is closed, another run may have the checkpoint folder and the sinks. */
    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException(
                    "This job has been closed. Start another run, which goes on from its checkpoint.");
        }
    }

    /** Tells whether any source gave something. */
    private boolean pollAll(Duration round, Duration wait) {
        long began = System.nanoTime();
        boolean busy = false;
        boolean caughtUp = true;
        for (ConnectedSource<?> source : sources) {
            if (!source.hasEnded()) {
                busy |= source.poll(job, wait, connect.once);
                caughtUp &= source.isCaughtUp();
            }
        }
        if (caughtUp && !busy) {
            pause(began + round.toNanos() - System.nanoTime());
        }
        return busy;
    }

    private static void pause(long nanos) {
        try {
            TimeUnit.NANOSECONDS.sleep(nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean allHaveEnded() {
        for (ConnectedSource<?> source : sources) {
            if (!source.hasEnded()) {
                return false;
            }
        }
        return true;
    }

    private void goOn() {
        if (Thread.currentThread().isInterrupted()) {
            // Files close themselves on such a thread, so there can be no last checkpoint.
            throw new CancellationException("The run was interrupted. It can go on from its last checkpoint.");
        }
        for (ConnectedSource<?> source : sources) {
            if (source.hasEnded() && !connect.once) {
                source.endInput(job);
            }
        }
        flush();
        checkpoints.goOn();
    }

    private void flush() {
        for (ConnectedSink<?> sink : sinks) {
            sink.flush();
        }
    }

    /** Fires the windows that wait for the end, completes the sinks, and takes a checkpoint that says so. */
    public void finish() {
        requireOpen();
        if (!finishIsDue) {
            throw new IllegalStateException(
                    "The job cannot finish now. Call finish once, after readToEnd has returned true.");
        }
        finishIsDue = false;
        sources.forEach(source -> source.endInput(job));
        flush();
        sinks.forEach(ConnectedSink::finish);
        checkpoints.takeLast();
        job.finish();
    }

    /** Closes the sinks, the sources and the job, and takes no checkpoint. It does nothing the second time. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        List<Connector> all = new ArrayList<>(sources);
        all.addAll(sinks);
        try (job) {
            closeAll(all.iterator());
        } finally {
            connect.stop.runClosed();
        }
    }

    /** Closes each, the last first, whatever the others throw. */
    private static void closeAll(Iterator<Connector> rest) {
        if (rest.hasNext()) {
            Connector first = rest.next();
            try (first) {
                closeAll(rest);
            }
        }
    }
}
