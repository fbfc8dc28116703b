package io.mullion.cli.kafka;

import io.mullion.cli.resume.StopSignal;
import io.mullion.cli.resume.StoppedException;
import io.mullion.cli.spec.Topic;
import java.io.PrintStream;
import java.util.concurrent.locks.LockSupport;

/** Tells the user when a run is waiting for its brokers, and when that is over. */
final class Outage {
    private static final long PAUSE_NANOS = 200_000_000;

    private final Topic topic;
    private final StopSignal stop;
    private final PrintStream err;
    private boolean told;

    Outage(Topic topic, StopSignal stop, PrintStream err) {
        this.topic = topic;
        this.stop = stop;
        this.err = err;
    }

    void begin() {
        if (!told) {
            told = true;
            err.println("Warning: " + topic + " does not answer. Waiting for it.");
        }
    }

    /** For a caller that can do nothing meanwhile, and will try again. */
    void sitOut() {
        if (stop.isRaised()) {
            throw new StoppedException("Stopped while waiting for " + topic + ".");
        }
        begin();
        LockSupport.parkNanos(PAUSE_NANOS);
    }

    void end() {
        if (told) {
            told = false;
            err.println(topic + " answers again.");
        }
    }
}
