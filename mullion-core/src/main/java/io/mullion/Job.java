package io.mullion;

import io.mullion.assigners.TrailingWindows;
import io.mullion.codec.Codec;
import io.mullion.internal.checkpoint.CheckpointHead;
import io.mullion.internal.flow.Flow;
import io.mullion.internal.flow.WindowInspector;
import io.mullion.internal.seam.Failure;
import io.mullion.state.CheckpointException;
import io.mullion.time.TimestampAssigner;
import io.mullion.windows.Firing;
import io.mullion.windows.Timing;
import io.mullion.windows.TrailingResult;
import io.mullion.windows.Window;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A running {@link Pipeline}. It is synchronous and starts no thread: results reach their callbacks before the call that
 * caused them returns, and the same calls give the same results in the same order.
 *
 * <p>One call runs at a time. A call from one of the job's own callbacks, or from a second thread meanwhile, throws
 * {@link IllegalStateException}. An exception from a function or a callback arrives as a {@link JobFailedException},
 * after which the job takes no more input.
 */
public final class Job implements AutoCloseable {
    static final int DEFAULT_WINDOW_LIMIT = 10_000;
    static final String NO_CHECKPOINTS = "The job has no checkpoint storage. Start it with JobOptions.withCheckpoints.";

    private final Pipeline pipeline;
    private final Flow flow;
    private final Map<Class<?>, Codec<?>> classCodecs;
    private final @Nullable Checkpointer checkpointer;
    private final RestoreReport restoreReport;
    final JobMetrics metrics = new JobMetrics();
    final JobCalls calls;
    private @Nullable JobStats finalStats;
    private long elements;
    private long clock;

    private Job(Pipeline pipeline, Flow flow, @Nullable Checkpointer checkpointer) {
        this.pipeline = pipeline;
        this.flow = flow;
        this.calls = new JobCalls(flow);
        this.classCodecs = pipeline.classCodecs();
        this.checkpointer = checkpointer;
        this.restoreReport = checkpointer == null ? RestoreReport.NONE : checkpointer.report();
        CheckpointHead head = checkpointer == null ? CheckpointHead.NONE : checkpointer.restoredHead();
        this.elements = head.elements();
        this.clock = head.clock();
        flow.badElements().count = head.badElements();
    }

    static Job start(Pipeline pipeline, Flow flow, @Nullable Checkpointer checkpointer) {
        Job job = new Job(pipeline, flow, checkpointer);
        try {
            job.calls.change(flow::open);
            if (job.restoreReport.isFromCheckpoint()) {
                job.calls.change(flow::repeatWatermarks);
            }
        } catch (RuntimeException | Error e) {
            try (job) {
                throw e;
            }
        }
        return job;
    }

    /** Gives an element to an input. Its timestamp, if it needs one, comes from the input's strategy. */
    public <T> void push(Input<T> input, T element) {
        push(input, element, TimestampAssigner.NO_TIMESTAMP);
    }

    /**
     * Gives an element to an input, with a timestamp in milliseconds since 1970. The job may keep the element, so do
     * not change it afterwards.
     */
    public <T> void push(Input<T> input, T element, long timestamp) {
        int index = indexOf(input);
        Objects.requireNonNull(element, Flow.NULL_ELEMENT);
        calls.enterToPush();
        try {
            elements++;
            flow.push(index, element, timestamp);
        } catch (Exception e) {
            throw calls.fail(JobFailedException.of(e));
        } catch (Error e) {
            throw calls.fail(e);
        } finally {
            calls.leave();
        }
    }

    /**
     * Gives an element to an input, as {@link #push(Input, Object)} does, and returns the result that {@linkplain
     * TrailingWindows#immediate immediate} windows give for it. The readers of those windows get that result too.
     * If the steps between make several elements of it, this is the result of the first.
     *
     * @throws NoSuchElementException if the element did not reach the windows, as when a filter dropped it. The job goes on
     */
    public <I, T, R> TrailingResult<T, R> answer(Input<I> input, I element, TrailingResults<T, ?, R> windows) {
        int index = indexOf(input);
        Objects.requireNonNull(element, Flow.NULL_ELEMENT);
        requireImmediate(windows);
        List<@Nullable TrailingResult<T, R>> answer = new ArrayList<>(1);
        calls.change(() -> {
            elements++;
            answer.add(flow.pushAndTap(index, element, TimestampAssigner.NO_TIMESTAMP, windows.stage));
        });
        TrailingResult<T, R> result = answer.get(0);
        if (result == null) {
            throw new NoSuchElementException("The element did not reach the windows " + windows.stage.name()
                    + ", so they gave no answer. A step before them has dropped it, or it was set aside as bad.");
        }
        return result;
    }

    void requireImmediate(TrailingResults<?, ?, ?> windows) {
        require(windows);
        windows.requireImmediate();
    }

    void require(TrailingResults<?, ?, ?> windows) {
        flow.require(windows.stage);
    }

    /**
     * Returns a key's value for each length of trailing windows that end at a time, from the elements that have arrived. It
     * changes nothing, and looks at that key alone. The list is empty if an element of that time would be late, since the
     * elements before it may be gone.
     *
     * @throws QueryFailedException if the function throws. The job goes on
     */
    @SuppressWarnings("unchecked") // They are the results of the windows' function.
    public <K, R> List<R> trailingValues(TrailingResults<?, K, R> windows, K key, long time) {
        Objects.requireNonNull(key, "key");
        require(windows);
        return query(key, () -> (List<R>) flow.trailingValues(windows.stage, key, time));
    }

    /**
     * Gives a list of elements to an input. The results are the same as from {@link #push(Input, Object)} for each
     * element in turn, but come faster, above all with many keys, whose states are then fetched together. To that end,
     * the input's watermark strategy and the key selector run a few elements ahead of the windows.
     */
    public <T> void pushAll(Input<T> input, List<? extends T> batch) {
        int index = indexOf(input);
        List<? extends T> list = batch instanceof RandomAccess ? batch : new ArrayList<>(batch);
        calls.change(() -> {
            elements += list.size();
            flow.pushAll(index, list);
            flow.addDeferred();
        });
    }

    /**
     * Counts something that could not be decoded as an element, and gives it to the {@linkplain
     * JobOptions#withBadElements handler}. Without a handler, its cause fails the job.
     */
    public void setAside(BadElement bad) {
        Objects.requireNonNull(bad, "bad");
        calls.change(() -> {
            elements++;
            flow.badElements().setAside(bad.element(), bad.cause());
        });
    }

    /** Raises an input's watermark, and fires what is then due. A watermark that does not rise is ignored. */
    public void advanceWatermark(Input<?> input, long watermark) {
        int index = indexOf(input);
        calls.change(() -> flow.advanceWatermark(index, watermark));
    }

    /**
     * Sets the clock of processing time, and fires what is then due. The clock starts at 0, and only this call moves
     * it. A time in the past leaves the clock where it is, since wall clocks do step back.
     *
     * <p>Set the clock before the first element, because a continuous trigger fires once for each tick that a leap of
     * the clock passes. If the times come from a real clock, call {@link #followWallClock} first.
     */
    public void advanceClock(long now) {
        calls.change(() -> {
            clock = Math.max(clock, now);
            flow.advanceClock(clock);
        });
    }

    /**
     * Says that {@link #advanceClock} is given a real clock, on which more elements may come within the same
     * millisecond.
     *
     * <p>Without this call, a processing-time window fires as soon as the clock reaches its last millisecond. An
     * element that comes later in that millisecond opens the window again, so the window's result is split in two.
     * After this call, a timer runs only once the clock has passed its millisecond. A {@link LiveJob} always works this
     * way.
     */
    public void followWallClock() {
        calls.change(flow::followWallClock);
    }

    /**
     * Stores the whole job, and returns once that is on disk. A job that starts from it gives the answers that this one
     * would from here on.
     *
     * @param position where the caller is, such as the next offset of each partition. It is stored with the job
     * @throws CheckpointException if it cannot be stored. The job and the earlier checkpoints stay as they were
     */
    public void checkpoint(Map<String, String> position) {
        beginCheckpoint(position, Runnable::run).finish();
    }

    /**
     * Begins a checkpoint of the job as it is now, which is written while the job goes on. Each key on the heap is written
     * by {@link PendingCheckpoint#advance}, or just before it next changes. An earlier checkpoint that is still under way
     * is finished first, and one that is under way when the job ends may be lost.
     *
     * @param position as for {@link #checkpoint}
     * @param disk writes and syncs the files, one task at a time. The job waits for it when it is far behind
     * @throws CheckpointException if this checkpoint or that earlier one cannot be stored
     */
    public PendingCheckpoint beginCheckpoint(Map<String, String> position, Executor disk) {
        if (checkpointer == null) {
            throw new IllegalStateException(NO_CHECKPOINTS);
        }
        Objects.requireNonNull(disk, "disk");
        Map<String, String> copy = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(position)));
        return calls.read(() -> checkpointer.begin(this, copy, elements, clock, disk));
    }

    /** Returns the position in the last checkpoint that the job took or started from. Without one, it is empty. */
    public Map<String, String> position() {
        return checkpointer == null ? Map.of() : checkpointer.position();
    }

    /** Says which windows and inputs got state from the checkpoint that the job started from, and which did not. */
    public RestoreReport restoreReport() {
        return restoreReport;
    }

    /**
     * Ends all inputs, which fires every event-time window, and closes the job. As in Flink, open processing-time
     * windows and unfinished count windows give no result; {@link #stats} counts their elements.
     */
    public void finish() {
        calls.change(() -> {
            flow.finish();
            release();
        });
    }

    /** Closes the rich functions and frees the state, without firing or storing anything. It does nothing the second time. */
    @Override
    public void close() {
        calls.inAnyState(this::release);
    }

    /**
     * Returns the counts so far. Callbacks may call this too.
     *
     * <p>A window with thousands of keys adds elements in small batches. If another thread has pushed those, the counts of
     * live keys and of unassigned elements may not yet include the last 127 of them.
     */
    public JobStats stats() {
        if (finalStats != null) {
            return finalStats;
        }
        calls.settleCounts();
        return new JobStats(
                elements,
                flow.sum(progress -> progress.results),
                flow.sum(progress -> progress.late),
                flow.sum(progress -> progress.unassigned),
                flow.sum(progress -> progress.unfinished),
                flow.liveKeys());
    }

    /** Says how each window definition runs, and why, in the order in which they were defined. */
    public List<WindowPlan> plans() {
        return flow.plans(WindowPlan::of);
    }

    /**
     * Tells where the watermarks are, what holds them back, and how much state there is. It visits every key and
     * window, and takes about as long as a checkpoint.
     */
    public Inspection inspect() {
        return look(() -> JobInspector.inspect(flow));
    }

    /** Lists a key's windows with what each waits for: at most 10,000 for each definition, with times in UTC. */
    public List<OpenWindow> openWindows(Object key) {
        return openWindows(key, ZoneOffset.UTC, DEFAULT_WINDOW_LIMIT);
    }

    /** Lists a key's windows with what each waits for: for each definition its earliest, up to a limit. */
    public List<OpenWindow> openWindows(Object key, ZoneId zone, int limit) {
        Objects.requireNonNull(key, "key");
        Objects.requireNonNull(zone, "zone");
        return look(() -> JobInspector.openWindows(flow, key, zone, limit));
    }

    /** As {@link #currentResults(WindowResults, Object, int)}, for at most 10,000 windows. */
    public <R, K, W extends Window> List<Firing<K, W, R>> currentResults(WindowResults<R, K, W> windows, K key) {
        return currentResults(windows, key, DEFAULT_WINDOW_LIMIT);
    }

    /**
     * Returns a key's results so far: what each of its {@linkplain #openWindows(Object) open windows} would give if it alone
     * fired now, in the order of their ends. It looks at that key alone, and changes nothing in the job.
     *
     * <p>An evictor's {@code evictBefore}, {@code getResult} and the window function run as in a firing, so a window may
     * give no result or several. They get copies of elements, accumulators and state, and what they change in those is
     * discarded, as are side outputs. Only what a function does to its own fields or outside the job remains. The timing is
     * {@link Timing#LATE} for a window that is kept for its allowed lateness, and otherwise {@link Timing#EARLY}.
     *
     * <p>Between its firings, a sliding count window drops old elements in groups of the greatest common divisor of its
     * size and its slide. After 105 elements, {@code countWindow(100, 10)} thus gives the result of the last 95. With {@code
     * flushUnfinished} it gives that of the last 100.
     *
     * @param key the key, which is {@link NoKey#NONE} for windows without one
     * @param limit how many of the earliest windows to work out. Those that a trigger has purged do not count
     * @throws IllegalArgumentException if the windows are not among this job's
     * @throws QueryFailedException if a function throws, or a value can be copied neither by a codec, nor field by field,
     *     nor by serialization. The job goes on
     */
    public <R, K, W extends Window> List<Firing<K, W, R>> currentResults(
            WindowResults<R, K, W> windows, K key, int limit) {
        Objects.requireNonNull(key, "key");
        if (limit < 0) {
            throw new IllegalArgumentException("The limit is " + limit + " windows. Make it zero or more.");
        }
        WindowInspector inspector = flow.inspectorOf(windows.stage);
        return query(key, () -> JobInspector.currentResults(inspector, key, limit, classCodecs));
    }

    /** Runs users' functions for a key, in a way that cannot fail the job. */
    private <V> V query(Object key, Callable<V> question) {
        return calls.read(() -> {
            try {
                return question.call();
            } catch (Exception e) {
                throw new QueryFailedException(Failure.of(e, key, null));
            }
        });
    }

    private <V> V look(Supplier<V> view) {
        return calls.read(() -> {
            try {
                return view.get();
            } catch (RuntimeException e) {
                throw JobFailedException.of(e);
            }
        });
    }

    /** Returns the job's counters and gauges. Each stays up to date, so bind them once. */
    public List<Metric> metrics() {
        return metrics.over(this::stats, this::readings, System::currentTimeMillis);
    }

    JobMetrics.Readings readings() {
        return new JobMetrics.Readings(
                flow.watermark(),
                flow.sum(progress -> progress.partlyLate),
                flow.max(progress -> progress.partlyLateBy),
                flow.badElements().count);
    }

    private int indexOf(Input<?> input) {
        return input.indexIn(pipeline, flow.inputs());
    }

    int inputs() {
        return flow.inputs();
    }

    void goLive(IntPredicate hasBacklog, long now) {
        calls.change(() -> flow.goLive(hasBacklog, Math.max(clock, now)));
    }

    void listenFrom(long now) {
        flow.listenFrom(now);
    }

    void noticeBacklog() {
        calls.change(flow::noticeBacklog);
    }

    void endInputs() {
        calls.change(flow::endInputs);
    }

    boolean inputsHaveEnded() {
        return flow.inputsHaveEnded(restoreReport.addedInputs());
    }

    private void release() throws Exception {
        if (finalStats == null) {
            try {
                calls.end();
            } finally {
                finalStats = stats();
                try (checkpointer) {
                    flow.close();
                }
            }
        }
    }
}
