package io.mullion;

import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What the thread of a live job and its callers tell each other outside the queue. It does not lead to the job, so the
 * job's state is garbage once the thread has ended.
 */
final class LiveStatus {
    /** The ways to end that a caller can ask for. */
    enum Ending {
        DRAINED,
        SUSPENDED,
        /** Like suspended, for a job without a checkpoint storage. */
        CLOSED
    }

    /** Set once, before a caller closes the inbox. */
    final AtomicReference<@Nullable Ending> ending = new AtomicReference<>();

    /** Set once, before the job's thread closes the inbox. */
    volatile @Nullable Throwable failure;

    volatile JobStats stats;
    volatile JobMetrics.Readings readings;
    volatile Map<String, String> position;

    LiveStatus(JobStats stats, JobMetrics.Readings readings, Map<String, String> position) {
        this.stats = stats;
        this.readings = readings;
        this.position = position;
    }
}
