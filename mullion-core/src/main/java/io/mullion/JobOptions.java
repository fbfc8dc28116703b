package io.mullion;

import io.mullion.functions.Callback;
import io.mullion.internal.checkpoint.CheckpointStore;
import io.mullion.internal.flow.BadElements;
import io.mullion.internal.heap.CappedHeap;
import io.mullion.internal.heap.Caps;
import io.mullion.internal.heap.HeapBackend;
import io.mullion.internal.seam.HostFactory;
import io.mullion.state.CheckpointStorage;
import io.mullion.state.StateBackend;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a job runs. Options are immutable, and none but {@link #withDiscardableState} changes a result. */
public final class JobOptions {
    private static final JobOptions DEFAULTS =
            new JobOptions(new HeapBackend(), false, null, Caps.NONE, Set.of(), null);

    private final HostFactory hosts;
    private final boolean generalOnly;
    private final @Nullable CheckpointStore checkpoints;
    private final Caps caps;
    private final Set<String> discardable;
    private final @Nullable Callback<? super BadElement> badElements;

    private JobOptions(
            HostFactory hosts,
            boolean generalOnly,
            @Nullable CheckpointStore checkpoints,
            Caps caps,
            Set<String> discardable,
            @Nullable Callback<? super BadElement> badElements) {
        this.badElements = badElements;
        this.hosts = hosts;
        this.generalOnly = generalOnly;
        this.checkpoints = checkpoints;
        this.caps = caps;
        this.discardable = discardable;
    }

    /** Returns the options of a job that keeps its state on the heap and runs the planner's algorithms. */
    public static JobOptions defaults() {
        return DEFAULTS;
    }

    /** Returns these options with every window on the general algorithm, to hold a faster one against. */
    public JobOptions withGeneralAlgorithm() {
        return new JobOptions(hosts, true, checkpoints, caps, discardable, badElements);
    }

    /** Returns these options with the state kept elsewhere. */
    public JobOptions withStateBackend(StateBackend backend) {
        if (!(backend instanceof HostFactory factory)) {
            throw new IllegalArgumentException(backend + " is not one of Mullion's state back ends. Use one of those.");
        }
        return new JobOptions(factory, generalOnly, checkpoints, caps, discardable, badElements);
    }

    /**
     * Returns these options with a storage for {@link Job#checkpoint}, such as a {@code CheckpointFolder}. A job starts
     * from the newest checkpoint in that storage, if there is one.
     */
    public JobOptions withCheckpoints(CheckpointStorage storage) {
        if (!(storage instanceof CheckpointStore store)) {
            throw new IllegalArgumentException(
                    storage + " is not a checkpoint storage of Mullion's. Use a CheckpointFolder.");
        }
        return new JobOptions(hosts, generalOnly, store, caps, discardable, badElements);
    }

    /**
     * Returns these options with a cap on {@link JobStats#liveKeys}. A job that passes it fails, naming its largest key,
     * where it would otherwise go on until the heap runs out. Only state on the heap can have a cap.
     */
    public JobOptions withMaxLiveKeys(long max) {
        return new JobOptions(
                hosts,
                generalOnly,
                checkpoints,
                new Caps(positive(max), caps.bufferedElements()),
                discardable,
                badElements);
    }

    /**
     * Returns these options with a cap, like {@link #withMaxLiveKeys}, on the elements that all windows together keep
     * for window functions, evictors and trailing windows. An element counts once for each buffer that holds it. Accumulators and named
     * state do not count.
     */
    public JobOptions withMaxBufferedElements(long max) {
        return new JobOptions(
                hosts, generalOnly, checkpoints, new Caps(caps.liveKeys(), positive(max)), discardable, badElements);
    }

    /**
     * Returns these options with permission to discard the stored state of some windows, if those windows have been
     * removed from the pipeline or no longer fit their state. State that fits is still restored, so the call can stay
     * in the program. {@link Job#restoreReport} says what was discarded.
     *
     * <p>A window whose name is given here is never taken to have been renamed.
     *
     * @param windows the uids or names of the windows. For a window that has neither, give what the refusal to restore
     *     calls it, such as {@code window 2}. They are added to those of earlier calls
     */
    public JobOptions withDiscardableState(String... windows) {
        Set<String> all = new HashSet<>(discardable);
        all.addAll(List.of(windows));
        return new JobOptions(hosts, generalOnly, checkpoints, caps, Set.copyOf(all), badElements);
    }

    /**
     * Returns these options with a handler for each element whose timestamp assigner or key selector throws, or whose
     * key is null. Without one, such an element fails the job, and does so again after each restart. The metric {@code
     * mullion.elements.bad} counts them. An element that several windows cannot key is set aside by each.
     */
    public JobOptions withBadElements(Callback<? super BadElement> handler) {
        return new JobOptions(
                hosts, generalOnly, checkpoints, caps, discardable, Objects.requireNonNull(handler, "handler"));
    }

    /** Returns the folder in which the job takes its checkpoints, if it takes any. */
    public Optional<Path> checkpointFolder() {
        return checkpoints == null ? Optional.empty() : checkpoints.folder();
    }

    BadElements newBadElements() {
        Callback<? super BadElement> handler = badElements;
        return new BadElements(
                handler == null ? null : (element, cause) -> handler.accept(new BadElement(element, cause)));
    }

    Set<String> discardable() {
        return discardable;
    }

    private static long positive(long cap) {
        if (cap < 1) {
            throw new IllegalArgumentException("A cap of " + cap + " leaves no room. Give at least 1, or set no cap.");
        }
        return cap;
    }

    @Nullable
    CheckpointStore checkpoints() {
        return checkpoints;
    }

    void requireConsistent() {
        if (caps.limitAnything() && !(hosts instanceof HeapBackend)) {
            throw new IllegalArgumentException("Caps on live keys and buffered elements guard state on the heap, but"
                    + " this job has another state back end. Leave out the caps, or the back end.");
        }
    }

    /** Returns the source of one flow's hosts. */
    HostFactory newHosts() {
        return caps.limitAnything() ? new CappedHeap(caps) : hosts;
    }

    boolean isGeneralOnly() {
        return generalOnly;
    }
}
