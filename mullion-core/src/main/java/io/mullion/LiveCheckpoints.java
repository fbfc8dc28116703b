package io.mullion;

import io.mullion.internal.util.CheckpointPacer;
import io.mullion.internal.util.CheckpointSchedule;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a live job takes a checkpoint, and takes it, one at a time. For the job's thread.
 *
 * <p>Invariant: the position is the restored one, overlaid with those of exactly the messages that have been processed.
 * A checkpoint has the position at which it began, and only that is ever shown as stored.
 */
final class LiveCheckpoints {
    private final Job job;
    private final LiveOptions options;
    private final LiveStatus status;
    private final CheckpointSchedule schedule;
    private final CheckpointPacer pacer = new CheckpointPacer(System::nanoTime);
    private final Map<String, String> position;
    private JobStats stored;
    private boolean moved;
    private @Nullable PendingCheckpoint underWay;

    /** The callers who are answered as soon as no checkpoint is under way. */
    private final ArrayDeque<Message.Request> waiting = new ArrayDeque<>();

    /** The callers who want a checkpoint, and for whom the one that is under way began too early. */
    private final ArrayDeque<Message.Request> wanting = new ArrayDeque<>();

    /** Runs before callers are answered. */
    private final Runnable beforeAnswers;

    LiveCheckpoints(Job job, LiveOptions options, LiveStatus status, Runnable beforeAnswers) {
        this.job = job;
        this.options = options;
        this.status = status;
        this.beforeAnswers = beforeAnswers;
        this.position = new HashMap<>(job.position());
        this.stored = job.stats();
        this.schedule = new CheckpointSchedule(options.interval(), options.clock::millis);
    }

    void reached(Position next) {
        position.put(next.source(), next.value());
        moved = true;
    }

    /** Notes a change that no count shows. */
    void moved() {
        moved = true;
    }

    boolean isUnderWay() {
        return underWay != null;
    }

    /**
     * Goes on with the checkpoint that is under way, or begins one that is due. A timer that changes no count is no reason
     * for one: it fires again after a restore.
     */
    void tick(long now, JobStats stats) throws Exception {
        if (underWay == null) {
            if (schedule.isDue(now) && (moved || !stats.equals(stored))) {
                begin(options.inBackground());
            }
        } else if (pacer.step(underWay::advance)) {
            end();
            serve();
        }
    }

    /** Answers a caller once the checkpoint that it wants is on disk, or else any that is under way. */
    void answerInTime(Message.Request request) throws Exception {
        (request.wantsCheckpoint ? wanting : waiting).add(request);
        serve();
    }

    private void serve() throws Exception {
        while (underWay == null && !(waiting.isEmpty() && wanting.isEmpty())) {
            if (waiting.isEmpty()) {
                waiting.addAll(wanting);
                wanting.clear();
                begin(options.inBackground());
            } else {
                beforeAnswers.run();
                answerAll(waiting, true);
            }
        }
    }

    /** Finishes the checkpoints that are under way or wanted. */
    void finish() throws Exception {
        while (underWay != null) {
            underWay.finish();
            end();
            serve();
        }
    }

    /** Takes a checkpoint at once. None may be under way. */
    void takeLast() throws Exception {
        begin(false);
    }

    private void begin(boolean inBackground) throws Exception {
        schedule.begin();
        Map<String, String> copy = Collections.unmodifiableMap(new TreeMap<>(position));
        options.before.accept(copy);
        stored = job.stats();
        status.stats = stored;
        moved = false;
        if (inBackground) {
            underWay = job.beginCheckpoint(copy, pacer.begin());
        } else {
            job.checkpoint(copy);
            end();
        }
    }

    private void end() throws Exception {
        underWay = null;
        status.position = job.position();
        options.after.accept(job.position());
        schedule.end();
    }

    /** Tells the callers who wait that the job has failed. It allocates nothing. */
    void abandon() {
        answerAll(waiting, false);
        answerAll(wanting, false);
    }

    private static void answerAll(ArrayDeque<Message.Request> requests, boolean done) {
        while (!requests.isEmpty()) {
            requests.remove().answer(done);
        }
    }
}
