package io.mullion;

import io.mullion.internal.heap.HeapBackend;
import io.mullion.internal.seam.HostFactory;
import io.mullion.state.StateBackend;

/** How a job runs. Options are immutable, and none changes a result. */
public final class JobOptions {
    private static final JobOptions DEFAULTS = new JobOptions(new HeapBackend(), false);

    private final HostFactory hosts;
    private final boolean generalOnly;

    private JobOptions(HostFactory hosts, boolean generalOnly) {
        this.hosts = hosts;
        this.generalOnly = generalOnly;
    }

    /** Returns the options of a job that keeps its state on the heap and runs the planner's algorithms. */
    public static JobOptions defaults() {
        return DEFAULTS;
    }

    /** Returns these options with every window on the general algorithm, to hold a faster one against. */
    public JobOptions withGeneralAlgorithm() {
        return new JobOptions(hosts, true);
    }

    /** Returns these options with the state kept elsewhere. */
    public JobOptions withStateBackend(StateBackend backend) {
        if (!(backend instanceof HostFactory factory)) {
            throw new IllegalArgumentException(backend + " is not one of Mullion's state back ends. Use one of those.");
        }
        return new JobOptions(factory, generalOnly);
    }

    HostFactory hosts() {
        return hosts;
    }

    boolean isGeneralOnly() {
        return generalOnly;
    }
}
