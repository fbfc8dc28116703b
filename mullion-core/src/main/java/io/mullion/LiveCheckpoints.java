package io.mullion;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Decides when a live job takes a checkpoint, and takes it. For the job's thread.
 *
 * <p>Invariant: the position is the restored one, overlaid with those of exactly the messages that have been processed.
 */
final class LiveCheckpoints {
    private final Job job;
    private final LiveOptions options;
    private final LiveStatus status;
    private final Map<String, String> position;
    private JobStats stored;
    private boolean moved;
    private long pauseStart = Long.MAX_VALUE;
    private long pause;

    LiveCheckpoints(Job job, LiveOptions options, LiveStatus status) {
        this.job = job;
        this.options = options;
        this.status = status;
        this.position = new HashMap<>(job.position());
        this.stored = job.stats();
        this.pause = options.interval();
    }

    void reached(Position next) {
        position.put(next.source(), next.value());
        moved = true;
    }

    /** Notes a change that no count shows. */
    void moved() {
        moved = true;
    }

    /** A timer that changes no count is no reason for a checkpoint: it fires again after a restore. */
    void takeIfDue(long now, JobStats stats) throws Exception {
        // This starts the first pause, and keeps a clock that steps back from putting off the next checkpoint.
        pauseStart = Math.min(pauseStart, now);
        if (now - pauseStart >= pause && (moved || !stats.equals(stored))) {
            take();
        }
    }

    void take() throws Exception {
        long start = options.clock.millis();
        Map<String, String> copy = Collections.unmodifiableMap(new TreeMap<>(position));
        options.before.accept(copy);
        job.checkpoint(copy);
        stored = job.stats();
        moved = false;
        status.stats = stored;
        status.position = copy;
        options.after.accept(copy);
        pauseStart = options.clock.millis();
        // However slow checkpoints are, elements get half of the time.
        pause = Math.max(options.interval(), pauseStart - start);
    }
}
