package io.mullion;

import io.mullion.functions.Callback;
import io.mullion.internal.util.Cadence;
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

    /** Returns a queue of 8,192 places, the system's clock, and a checkpoint every 10 seconds if there is a place. */
    public static LiveOptions defaults() {
        return DEFAULTS;
    }

    /**
     * Returns these options with room for so many elements and watermarks in the queue, up to 2^24. The job also holds those that
     * it took last, which are no more than that again.
     */
    public LiveOptions withQueueCapacity(int places) {
        if (places < 1 || places > MAX_CAPACITY) {
            throw new IllegalArgumentException(
                    "A queue cannot have " + places + " places. Give it from 1 to " + MAX_CAPACITY + ".");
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
     * Returns these options with checkpoints that are written while the job goes on, or with ones that it waits for. The
     * former are the default, unless there is a callback {@linkplain #withAfterCheckpoint after checkpoints}.
     *
     * <p>In the background, results come between the two callbacks, and belong to the next checkpoint. So the callback
     * after a checkpoint must commit only its position, and only the results that came before the callback before it.
     */
    public LiveOptions withBackgroundCheckpoints(boolean enabled) {
        return new LiveOptions(capacity, clock, interval, before, after, enabled);
    }

    boolean inBackground() {
        return background != null ? background : after == NOTHING;
    }

    long interval() {
        return interval == UNSET ? Cadence.USUAL.toMillis() : interval;
    }

    boolean expectsCheckpoints() {
        return interval != UNSET || before != NOTHING || after != NOTHING;
    }
}
