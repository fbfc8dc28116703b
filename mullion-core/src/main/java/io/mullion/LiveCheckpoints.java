package io.mullion;

import io.mullion.internal.util.Cadence;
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
    private final Cadence cadence;
    private final Map<String, String> position;
    private JobStats stored;
    private boolean moved;

    LiveCheckpoints(Job job, LiveOptions options, LiveStatus status) {
        this.job = job;
        this.options = options;
        this.status = status;
        this.position = new HashMap<>(job.position());
        this.stored = job.stats();
        this.cadence = new Cadence(options.interval(), options.clock::millis);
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
        if (cadence.isDue(now) && (moved || !stats.equals(stored))) {
            take();
        }
    }

    void take() throws Exception {
        cadence.run(this::store);
    }

    private void store() throws Exception {
        Map<String, String> copy = Collections.unmodifiableMap(new TreeMap<>(position));
        options.before.accept(copy);
        job.checkpoint(copy);
        stored = job.stats();
        moved = false;
        status.stats = stored;
        status.position = copy;
        options.after.accept(copy);
    }
}
