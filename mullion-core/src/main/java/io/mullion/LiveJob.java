package io.mullion;

import io.mullion.LiveStatus.Ending;
import io.mullion.internal.flow.Flow;
import io.mullion.state.CheckpointException;
import io.mullion.time.TimestampAssigner;
import io.mullion.windows.Firing;
import io.mullion.windows.TrailingResult;
import io.mullion.windows.Window;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Job} on a thread of its own, which any number of threads feed through a bounded queue. It follows the wall
 * clock, and takes checkpoints if it has a checkpoint storage. Start one with {@link Pipeline#startLive}.
 *
 * <p>What one thread pushes is processed in that order, and unless the job fails, all of it is processed before the job
 * ends. Once it has been told to end, calls that need the queue throw {@link IllegalStateException}, also those that
 * are waiting for room. Once it has failed, they and the calls that wait for its end throw {@link JobFailedException},
 * whose cause may be an {@link Error} or a {@link CheckpointException}. A failed job takes no more checkpoints.
 *
 * <p>Functions and callbacks run on the job's thread, which cannot wait for itself. There, {@link #drain}, {@link
 * #suspend} and {@link #close} return without waiting, and the other calls that wait throw {@link
 * IllegalStateException}. The thread keeps the JVM alive until the job has ended.
 */
public final class LiveJob implements AutoCloseable {
    private static final long FOR_EVER = Long.MAX_VALUE;

    private final Pipeline pipeline;
    /** Other threads may only ask it which windows it has. */
    private final Job job;

    private final int inputs;
    private final boolean hasCheckpoints;
    private final Inbox inbox;
    private final LiveStatus status;
    private final List<WindowPlan> plans;
    private final RestoreReport restoreReport;
    private final List<Metric> metrics;
    private final Thread thread;
    private volatile boolean endReported;

    private LiveJob(Pipeline pipeline, Job job, boolean hasCheckpoints, LiveOptions live) {
        this.pipeline = pipeline;
        this.job = job;
        this.hasCheckpoints = hasCheckpoints;
        inputs = job.inputs();
        inbox = new Inbox(live.capacity, inputs);
        status = new LiveStatus(job.stats(), job.readings(), job.position());
        plans = job.plans();
        restoreReport = job.restoreReport();
        metrics = job.metrics.over(() -> status.stats, () -> status.readings, live.clock::millis);
        thread = new Thread(new LiveRunner(job, inbox, status, live, hasCheckpoints), "mullion-live");
        thread.setDaemon(false);
    }

    static LiveJob start(Pipeline pipeline, JobOptions options, LiveOptions live) {
        boolean hasCheckpoints = options.checkpoints() != null;
        if (live.expectsCheckpoints() && !hasCheckpoints) {
            throw new IllegalArgumentException("The live options have an interval or a callback for checkpoints, but"
                    + " the job has no checkpoint storage. Start it with JobOptions.withCheckpoints.");
        }
        Job job = pipeline.start(options);
        try {
            if (job.inputsHaveEnded()) {
                throw new CheckpointException(
                        "The newest checkpoint is that of a drained job: its inputs have ended, so every new element"
                                + " would be late. Start from nothing in an empty folder, and suspend a job that is to"
                                + " go on later.",
                        null);
            }
            LiveJob started = new LiveJob(pipeline, job, hasCheckpoints, live);
            started.thread.start();
            return started;
        } catch (RuntimeException | Error e) {
            try (job) {
                throw e;
            }
        }
    }

    /**
     * Queues an element, and waits while there is no room. If this throws, the element was not taken. Otherwise the job
     * may keep it, so do not change it.
     */
    public <T> void push(Input<T> input, T element) throws InterruptedException {
        push(input, element, TimestampAssigner.NO_TIMESTAMP, null);
    }

    /** Queues an element with a timestamp in milliseconds since 1970. */
    public <T> void push(Input<T> input, T element, long timestamp) throws InterruptedException {
        push(input, element, timestamp, null);
    }

    /** Queues an element with a position. A checkpoint holds both or neither. */
    public <T> void push(Input<T> input, T element, @Nullable Position position) throws InterruptedException {
        push(input, element, TimestampAssigner.NO_TIMESTAMP, position);
    }

    /** Queues an element with a timestamp and a position. */
    public <T> void push(Input<T> input, T element, long timestamp, @Nullable Position position)
            throws InterruptedException {
        put(message(input, element, timestamp, position), FOR_EVER);
    }

    /** Queues an element, unless there is no room within the timeout, which may be zero. Tells whether it did. */
    public <T> boolean offer(Input<T> input, T element, Duration timeout) throws InterruptedException {
        return offer(input, element, TimestampAssigner.NO_TIMESTAMP, null, timeout);
    }

    /**
     * Queues an element, unless there is no room within the timeout, which may be zero. Tells whether it did.
     *
     * @param timestamp the element's, or {@link TimestampAssigner#NO_TIMESTAMP}
     * @param position where the input stands after the element, or null
     */
    public <T> boolean offer(Input<T> input, T element, long timestamp, @Nullable Position position, Duration timeout)
            throws InterruptedException {
        return put(message(input, element, timestamp, position), TimeUnit.NANOSECONDS.convert(timeout));
    }

    /** As {@link #answer(Input, Object, Position, TrailingResults)}, without a position. */
    public <I, T, R> CompletableFuture<TrailingResult<T, R>> answer(
            Input<I> input, I element, TrailingResults<T, ?, R> windows) throws InterruptedException {
        return answer(input, element, null, windows);
    }

    /**
     * Queues an element as {@link #push(Input, Object, Position)} does, and returns what {@link Job#answer} will. The future
     * always completes, if need be with the job's failure. What is chained to it runs on the job's thread, unless it is async.
     */
    public <I, T, R> CompletableFuture<TrailingResult<T, R>> answer(
            Input<I> input, I element, @Nullable Position position, TrailingResults<T, ?, R> windows)
            throws InterruptedException {
        Objects.requireNonNull(element, Flow.NULL_ELEMENT);
        job.requireImmediate(windows);
        var answer = new Message.Answer<>(windows, new CompletableFuture<TrailingResult<T, R>>());
        put(
                new Message.Element<>(
                        input,
                        input.indexIn(pipeline, inputs),
                        element,
                        TimestampAssigner.NO_TIMESTAMP,
                        position,
                        answer),
                FOR_EVER);
        return answer.future();
    }

    /** Waits until the job has processed all that was queued before, and then does {@link Job#trailingValues} on its thread. */
    public <K, R> List<R> trailingValues(TrailingResults<?, K, R> windows, K key, long time)
            throws InterruptedException {
        Objects.requireNonNull(key, "key");
        job.require(windows);
        return look(running -> running.trailingValues(windows, key, time));
    }

    /** Queues a watermark for an input, behind the elements that are there already. */
    public void advanceWatermark(Input<?> input, long watermark) throws InterruptedException {
        input.indexIn(pipeline, inputs);
        put(new Message.Watermark(input, watermark), FOR_EVER);
    }

    /** Queues a position that has no element, as when a source has passed over records. */
    public void advancePosition(Position position) throws InterruptedException {
        put(new Message.Reached(Objects.requireNonNull(position, "position")), FOR_EVER);
    }

    /**
     * Waits until the job has processed all that was queued before, has read the clock, and has updated its stats. If a
     * checkpoint is then under way, it also waits for that, while the job goes on.
     */
    public void catchUp() throws InterruptedException {
        request(new Message.Request(false, null));
    }

    /** Waits until a checkpoint that holds all that was queued before is on disk. */
    public void checkpoint() throws InterruptedException {
        if (!hasCheckpoints) {
            throw new IllegalStateException(Job.NO_CHECKPOINTS);
        }
        request(new Message.Request(true, null));
    }

    /**
     * Returns the position of each source in the last checkpoint that the job took or started from. That includes the
     * sources that have been silent since an earlier run.
     */
    public Map<String, String> position() {
        return status.position;
    }

    /** Returns recent counts, without waiting. They leave out what is still queued, and are final once the job has ended. */
    public JobStats stats() {
        return status.stats;
    }

    /** See {@link Job#restoreReport}. */
    public RestoreReport restoreReport() {
        return restoreReport;
    }

    /** See {@link Job#plans}. */
    public List<WindowPlan> plans() {
        return plans;
    }

    /** See {@link Job#metrics}. */
    public List<Metric> metrics() {
        return metrics;
    }

    /** Waits until the job has processed all that was queued before, and then does {@link Job#inspect} on its thread. */
    public Inspection inspect() throws InterruptedException {
        return look(Job::inspect);
    }

    /** Lists a key's open windows as {@link Job#openWindows(Object)} does, on the job's thread, and waits for that. */
    public List<OpenWindow> openWindows(Object key) throws InterruptedException {
        return openWindows(key, ZoneOffset.UTC, Job.DEFAULT_WINDOW_LIMIT);
    }

    /**
     * Lists a key's open windows as {@link Job#openWindows(Object, ZoneId, int)} does, on the job's thread, and waits
     * for that.
     */
    public List<OpenWindow> openWindows(Object key, ZoneId zone, int limit) throws InterruptedException {
        Objects.requireNonNull(key, "key");
        Objects.requireNonNull(zone, "zone");
        return look(job -> job.openWindows(key, zone, limit));
    }

    /** As {@link #currentResults(WindowResults, Object, int)}, for at most 10,000 windows. */
    public <R, K, W extends Window> List<Firing<K, W, R>> currentResults(WindowResults<R, K, W> windows, K key)
            throws InterruptedException {
        return currentResults(windows, key, Job.DEFAULT_WINDOW_LIMIT);
    }

    /**
     * Waits until the job has processed all that was queued before, and then does {@link Job#currentResults(WindowResults,
     * Object, int)} on its thread. What that throws is thrown here, and the job goes on.
     */
    public <R, K, W extends Window> List<Firing<K, W, R>> currentResults(
            WindowResults<R, K, W> windows, K key, int limit) throws InterruptedException {
        return look(job -> job.currentResults(windows, key, limit));
    }

    /** Waits until the job has ended, because another thread has told it to or because it has failed. */
    public void await() throws InterruptedException {
        refuseOwnThread();
        thread.join();
        reportEnd();
    }

    /**
     * Ends the job for good, and waits for that. It processes the queue, fires as {@link Job#finish} does, and takes a
     * last checkpoint if it has a checkpoint storage. No live job can start from that checkpoint. An interrupt ends only the
     * wait.
     *
     * @throws IllegalStateException if the job has been told to end in another way
     */
    public void drain() throws InterruptedException {
        end(Ending.DRAINED);
    }

    /**
     * Ends the job so that another can go on from here, and waits for that. It processes the queue and takes a last
     * checkpoint, in which the open windows stay open. An interrupt ends only the wait.
     *
     * @throws IllegalStateException if the job has been told to drain, or has no checkpoint storage
     */
    public void suspend() throws InterruptedException {
        if (!hasCheckpoints) {
            throw new IllegalStateException("The job has no checkpoint storage, so suspending it would lose its open"
                    + " windows (live keys: " + stats().liveKeys() + "). Drain it to fire them, close it to drop them,"
                    + " or start it with JobOptions.withCheckpoints.");
        }
        end(Ending.SUSPENDED);
    }

    /**
     * Suspends the job, unless it has been told to end already, and waits for its end even if interrupted. So it never
     * fires an incomplete window. Without a checkpoint storage, it processes the queue and the open windows are lost;
     * {@link JobStats#liveKeys} counts their keys.
     *
     * @throws JobFailedException if the job has failed, and no call that waits for its end has said so yet
     */
    @Override
    public void close() {
        begin(hasCheckpoints ? Ending.SUSPENDED : Ending.CLOSED);
        if (Thread.currentThread() == thread) {
            return;
        }
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (!endReported) {
            reportEnd();
        }
    }

    private <T> Message message(Input<T> input, T element, long timestamp, @Nullable Position position) {
        Objects.requireNonNull(element, Flow.NULL_ELEMENT);
        return new Message.Element<>(input, input.indexIn(pipeline, inputs), element, timestamp, position);
    }

    private boolean put(Message message, long nanos) throws InterruptedException {
        refuseOwnThread();
        Inbox.Outcome outcome = inbox.put(message, nanos);
        if (outcome == Inbox.Outcome.CLOSED) {
            throw refusal("takes no more input");
        }
        return outcome == Inbox.Outcome.ADMITTED;
    }

    /** A look changes nothing, so its failure is the caller's and not the job's. */
    private <V> V look(Function<Job, V> view) throws InterruptedException {
        List<Supplier<V>> outcome = new ArrayList<>(1);
        request(new Message.Request(false, running -> outcome.add(attempt(view, running))));
        return outcome.get(0).get();
    }

    /** Returns what returns or throws as the view did. */
    private static <V> Supplier<V> attempt(Function<Job, V> view, Job running) {
        try {
            V seen = view.apply(running);
            return () -> seen;
        } catch (RuntimeException | Error e) {
            if (e.getCause() instanceof InterruptedException) {
                // The flag was set for a caller on this thread, and would end the job.
                Thread.interrupted();
            }
            return () -> {
                throw e;
            };
        }
    }

    private void request(Message.Request request) throws InterruptedException {
        put(request, FOR_EVER);
        if (!request.await()) {
            throw JobFailedException.report(Objects.requireNonNull(status.failure));
        }
    }

    private void begin(Ending ending) {
        status.ending.compareAndSet(null, ending);
        inbox.close();
    }

    private void end(Ending ending) throws InterruptedException {
        begin(ending);
        if (status.ending.get() != ending && status.failure == null) {
            throw refusal("cannot end in another way");
        }
        if (Thread.currentThread() != thread) {
            await();
        }
    }

    private void reportEnd() {
        endReported = true;
        Throwable failure = status.failure;
        if (failure != null) {
            throw JobFailedException.report(failure);
        }
    }

    private RuntimeException refusal(String consequence) {
        Throwable failure = status.failure;
        if (failure != null) {
            return JobFailedException.report(failure);
        }
        String how = String.valueOf(status.ending.get()).toLowerCase(Locale.ROOT);
        return new IllegalStateException("The job has been " + how + " and " + consequence + ". Start another.");
    }

    private void refuseOwnThread() {
        if (Thread.currentThread() == thread) {
            throw new IllegalStateException("A function or callback of a live job cannot feed that job or wait for it,"
                    + " since the job would wait for itself. Chain the streams, or hand the work to another thread.");
        }
    }
}
