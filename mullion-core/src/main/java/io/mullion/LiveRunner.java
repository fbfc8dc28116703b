package io.mullion;

import io.mullion.internal.util.CheckpointPacer;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The thread of a live job, which alone calls the {@link Job}.
 *
 * <p>Invariant: before each message, the job has the present time and knows which inputs have a backlog. However the
 * thread ends, the job is closed, and nobody is left waiting.
 */
final class LiveRunner implements Runnable {
    /** How often the clock is read while the queue is empty. */
    private static final long IDLE_MILLIS = 10;

    private final Job job;
    private final Inbox inbox;
    private final LiveStatus status;
    private final InstantSource clock;
    private final @Nullable LiveCheckpoints checkpoints;
    private final List<Message> batch = new ArrayList<>();
    private long ticked;

    /** Whether the job has had work since the clock was last read. */
    private boolean worked;

    LiveRunner(Job job, Inbox inbox, LiveStatus status, LiveOptions options, boolean hasCheckpoints) {
        this.job = job;
        this.inbox = inbox;
        this.status = status;
        this.clock = options.clock;
        this.checkpoints = hasCheckpoints ? new LiveCheckpoints(job, options, status, this::readClock) : null;
    }

    @Override
    public void run() {
        try {
            serve();
            end();
        } catch (Throwable e) {
            fail(e);
        }
    }

    private void serve() throws Exception {
        job.goLive(inbox::hasBacklog, clock.millis());
        do {
            for (Message message : batch) {
                handle(message);
            }
            batch.clear();
            // Also when the time is the same: only a tick that finds no backlog lets a stream become idle.
            tick(readClock());
            readClock();
        } while (inbox.take(batch, isCheckpointing() ? CheckpointPacer.WAIT.toMillis() : IDLE_MILLIS));
    }

    private boolean isCheckpointing() {
        return checkpoints != null && checkpoints.isUnderWay();
    }

    private void handle(Message message) throws Exception {
        // The clock is read for each message, since with a slow consumer one batch can take hours.
        long now = readClock();
        if (now != ticked || message instanceof Message.Request) {
            tick(now);
        }
        noticeBacklog();
        worked |= !(message instanceof Message.Request request) || request.wantsCheckpoint || request.look != null;
        if (message instanceof Message.Element<?> element) {
            element.pushTo(job);
            inbox.processed(element);
            if (checkpoints != null && element.position() != null) {
                checkpoints.reached(element.position());
            }
        } else if (message instanceof Message.Watermark watermark) {
            job.advanceWatermark(watermark.input(), watermark.time());
            if (checkpoints != null) {
                checkpoints.moved();
            }
        } else if (message instanceof Message.Reached reached && checkpoints != null) {
            checkpoints.reached(reached.position());
        } else if (message instanceof Message.Request request) {
            if (checkpoints != null && request.look == null) {
                checkpoints.answerInTime(request);
                return;
            }
            if (request.look != null) {
                request.look.accept(job);
            }
            readClock();
            request.answer(true);
        }
    }

    /**
     * Work that outlasts a wait for the queue has blocked the job, which is no silence. So each stretch of work must end
     * with this call, before the thread waits, and before a caller who may move the clock is answered.
     */
    private long readClock() {
        long now = clock.millis();
        if (worked && now - ticked > IDLE_MILLIS) {
            job.listenFrom(now);
        }
        worked = false;
        return now;
    }

    private void noticeBacklog() {
        if (inbox.pollNewBacklog()) {
            job.noticeBacklog();
        }
    }

    private void tick(long now) throws Exception {
        noticeBacklog();
        job.advanceClock(now);
        worked |= now != ticked || isCheckpointing();
        ticked = now;
        JobStats stats = job.stats();
        status.stats = stats;
        status.readings = job.readings();
        if (checkpoints != null) {
            checkpoints.tick(now, stats);
        }
    }

    private void end() throws Exception {
        boolean draining = status.ending.get() == LiveStatus.Ending.DRAINED;
        if (checkpoints != null && checkpoints.isUnderWay()) {
            worked = true;
            checkpoints.finish();
        }
        if (draining) {
            // What fell due while the thread last waited would otherwise never fire.
            job.advanceClock(readClock());
            job.endInputs();
        }
        if (checkpoints != null) {
            checkpoints.takeLast();
        }
        if (draining) {
            job.finish();
        } else {
            job.close();
        }
        status.stats = job.stats();
    }

    /** Callers are released first, since closing may block. The heap may be full, so this avoids allocating. */
    private void fail(Throwable failure) {
        status.failure = failure;
        try (job) {
            inbox.abandon(failure);
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i).abandon(failure);
            }
            if (checkpoints != null) {
                checkpoints.abandon();
            }
            status.stats = job.stats();
        } catch (Throwable e) {
            if (e != failure) {
                failure.addSuppressed(e);
            }
        }
    }
}
