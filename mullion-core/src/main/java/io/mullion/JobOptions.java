package io.mullion;

import io.mullion.internal.heap.HeapBackend;
import io.mullion.internal.seam.CheckpointStore;
import io.mullion.internal.seam.HostFactory;
import io.mullion.state.CheckpointStorage;
import io.mullion.state.StateBackend;
import org.jspecify.annotations.Nullable;

/** How a job runs. Options are immutable, and none changes a result. */
public final class JobOptions {
    private static final JobOptions DEFAULTS = new JobOptions(new HeapBackend(), false, null);

    private final HostFactory hosts;
    private final boolean generalOnly;
    private final @Nullable CheckpointStore checkpoints;

    private JobOptions(HostFactory hosts, boolean generalOnly, @Nullable CheckpointStore checkpoints) {
        this.hosts = hosts;
        this.generalOnly = generalOnly;
        this.checkpoints = checkpoints;
    }

    /** Returns the options of a job that keeps its state on the heap and runs the planner's algorithms. */
    public static JobOptions defaults() {
        return DEFAULTS;
    }

    /** Returns these options with every window on the general algorithm, to hold a faster one against. */
    public JobOptions withGeneralAlgorithm() {
        return new JobOptions(hosts, true, checkpoints);
    }

    /** Returns these options with the state kept elsewhere. */
    public JobOptions withStateBackend(StateBackend backend) {
        if (!(backend instanceof HostFactory factory)) {
            throw new IllegalArgumentException(backend + " is not one of Mullion's state back ends. Use one of those.");
        }
        return new JobOptions(factory, generalOnly, checkpoints);
    }

    /** Returns these options with a place for {@link Job#checkpoint}. A job starts from the newest checkpoint there. */
    public JobOptions withCheckpoints(CheckpointStorage storage) {
        if (!(storage instanceof CheckpointStore store)) {
            throw new IllegalArgumentException(
                    storage + " is not one of Mullion's places for checkpoints. Use a CheckpointFolder.");
        }
        return new JobOptions(hosts, generalOnly, store);
    }

    @Nullable
    CheckpointStore checkpoints() {
        return checkpoints;
    }

    HostFactory hosts() {
        return hosts;
    }

    boolean isGeneralOnly() {
        return generalOnly;
    }
}
