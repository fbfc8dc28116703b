package io.mullion.internal.general;

import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.Progress;
import io.mullion.internal.user.StateScope;
import io.mullion.internal.util.TimeDomain;
import io.mullion.state.MergingState;
import io.mullion.state.State;
import io.mullion.state.StateDescriptor;
import io.mullion.triggers.Trigger;
import io.mullion.windows.Window;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a trigger can reach of the pane that it is being asked about. */
final class PaneContext<W extends Window> implements Trigger.OnMergeContext {
    private final Progress progress;
    private final StateScope<W> scope;
    private @Nullable GeneralKey<W> key;
    private @Nullable Pane<W> pane;
    private List<W> merging = List.of();

    /** Whether the call is for the cleanup timer. */
    boolean cleanupTimer;

    PaneContext(Progress progress, StateScope<W> scope) {
        this.progress = progress;
        this.scope = scope;
    }

    PaneContext<W> at(GeneralKey<W> key, Pane<W> pane) {
        this.key = key;
        this.pane = pane;
        cleanupTimer = false;
        scope.enter(key, pane.window);
        return this;
    }

    /** Names the windows that {@link #mergePartitionedState} takes from. */
    PaneContext<W> merging(List<W> windows) {
        merging = windows;
        return this;
    }

    private GeneralKey<W> key() {
        return Objects.requireNonNull(key);
    }

    private GeneralKey<W> writable() {
        scope.requireWritable();
        return key();
    }

    private Pane<W> pane() {
        return Objects.requireNonNull(pane);
    }

    @Override
    public long getCurrentProcessingTime() {
        return progress.clock;
    }

    @Override
    public long getCurrentWatermark() {
        return progress.watermark;
    }

    @Override
    public boolean isCleanupTimer() {
        return cleanupTimer;
    }

    @Override
    public void registerProcessingTimeTimer(long time) {
        writable().setTimer(pane(), TimeDomain.PROCESSING, time);
    }

    @Override
    public void registerEventTimeTimer(long time) {
        writable().setTimer(pane(), TimeDomain.EVENT, time);
    }

    @Override
    public void deleteProcessingTimeTimer(long time) {
        writable().deleteTimer(pane(), TimeDomain.PROCESSING, time);
    }

    @Override
    public void deleteEventTimeTimer(long time) {
        writable().deleteTimer(pane(), TimeDomain.EVENT, time);
    }

    @Override
    public <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor) {
        return scope.windowState(descriptor);
    }

    @Override
    public <S extends MergingState<?, ?>> void mergePartitionedState(StateDescriptor<S, ?> descriptor) {
        try {
            scope.merge(descriptor, merging);
        } catch (Exception e) {
            throw Failure.of(e, key().key(), pane().window);
        }
    }
}
