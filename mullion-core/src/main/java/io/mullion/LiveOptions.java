package io.mullion;

import io.mullion.functions.Callback;
import io.mullion.internal.util.CheckpointSchedule;
import io.mullion.internal.util.Times;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a {@link LiveJob} needs beyond its {@link JobOptions}. Options are immutable. */
public final class LiveOptions {
    private static final int MAX_CAPACITY = 1 << 24;
    private static final long UNSET = 0;
    private static final Callback<Map<String, String>> NOTHING = position -> {};
    private static final LiveOptions DEFAULTS =
            new LiveOptions(8192, InstantSource.system(), UNSET, NOTHING, NOTHING, null);

    final int capacity;
    final InstantSource clock;
    private final long interval;
    final Callback<? super Map<String, String>> before;
    final Callback<? super Map<String, String>> after;
    private final @Nullable Boolean background;

    private LiveOptions(
            int capacity,
            InstantSource clock,
            long interval,
            Callback<? super Map<String, String>> before,
            Callback<? super Map<String, String>> after,
            @Nullable Boolean background) {
        this.capacity = capacity;
        this.clock = clock;
        this.interval = interval;
        this.before = before;
        this.after = after;
        this.background = background;
    }

    /**
     * Returns the defaults: a queue with room for 8,192 elements, the system's clock, and a checkpoint every 10 seconds
     * if the job has a checkpoint storage.
     */
    public static LiveOptions defaults() {
        return DEFAULTS;
    }

    /**
     * Returns these options with room for this many elements and watermarks in the queue, up to 2^24. The job also
     * holds the batch that it last took from the queue, which is never larger than the queue.
     */
    public LiveOptions withQueueCapacity(int places) {
        if (places < 1 || places > MAX_CAPACITY) {
            throw new IllegalArgumentException(
                    "A queue cannot have a capacity of " + places + ". Give it from 1 to " + MAX_CAPACITY + ".");
        }
        return new LiveOptions(places, clock, interval, before, after, background);
    }

    /** Returns these options with another clock for processing time, idleness and the checkpoint interval. */
    public LiveOptions withClock(InstantSource source) {
        return new LiveOptions(capacity, Objects.requireNonNull(source, "source"), interval, before, after, background);
    }

    /**
     * Returns these options with this pause from the end of one checkpoint to the start of the next. After a checkpoint
     * that took longer, the pause is that long. A job that has not changed takes none.
     */
    public LiveOptions withCheckpointEvery(Duration pause) {
        return new LiveOptions(
                capacity, clock, Times.positive(pause, "The checkpoint interval"), before, after, background);
    }

    /**
     * Returns these options with a callback that runs on the job's thread just before each checkpoint, and is given its
     * position. Flush buffered results here: the job will not give them again. An exception fails the job, without that
     * checkpoint.
     */
    public LiveOptions withBeforeCheckpoint(Callback<? super Map<String, String>> callback) {
        return new LiveOptions(
                capacity, clock, interval, Objects.requireNonNull(callback, "callback"), after, background);
    }

    /**
     * Returns these options with a callback that runs on the job's thread once each checkpoint is on disk, and is given
     * its position. Commit offsets here. An exception fails the job; the checkpoint stays.
     *
     * <p>The job then stands still for each checkpoint, so that nothing runs between the two callbacks, unless it has
     * {@link #withBackgroundCheckpoints}.
     */
    public LiveOptions withAfterCheckpoint(Callback<? super Map<String, String>> callback) {
        return new LiveOptions(
                capacity, clock, interval, before, Objects.requireNonNull(callback, "callback"), background);
    }

    /**
     * Returns these options with checkpoints that are written while the job goes on ({@code true}), or for which the
     * job stands still ({@code false}). The default is {@code true}, unless there is a callback {@linkplain
     * #withAfterCheckpoint after checkpoints}.
     *
     * <p>While a checkpoint is written in the background, the job gives further results, and those belong to the next
     * checkpoint. So the callback after a checkpoint must commit only the position that it is given, and only the
     * results that had come when the callback {@linkplain #withBeforeCheckpoint before that checkpoint} ran.
     */
    public LiveOptions withBackgroundCheckpoints(boolean enabled) {
        return new LiveOptions(capacity, clock, interval, before, after, enabled);
    }

    boolean inBackground() {
        return background != null ? background : after == NOTHING;
    }

    long interval() {
        return interval == UNSET ? CheckpointSchedule.DEFAULT_INTERVAL.toMillis() : interval;
    }

    boolean expectsCheckpoints() {
        return interval != UNSET || before != NOTHING || after != NOTHING;
    }
}
