package io.mullion.triggers;

import io.mullion.state.MapState;
import io.mullion.state.MapStateDescriptor;
import io.mullion.state.MergingState;
import io.mullion.state.State;
import io.mullion.state.StateDescriptor;
import io.mullion.triggers.Trigger.OnMergeContext;
import io.mullion.triggers.Trigger.TriggerContext;

/**
 * The context of one part of a {@link CompositeTrigger}. Its state has the part's number before each name. The window has
 * one timer for each time, so its state tells which parts own that.
 */
final class PartTriggerContext implements OnMergeContext {
    private static final MapStateDescriptor<Long, Long> EVENT_OWNERS =
            new MapStateDescriptor<>("CompositeTrigger.event", Long.class, Long.class);
    private static final MapStateDescriptor<Long, Long> CLOCK_OWNERS =
            new MapStateDescriptor<>("CompositeTrigger.clock", Long.class, Long.class);

    private final TriggerContext whole;
    private final int index;
    private boolean setTimer;

    PartTriggerContext(TriggerContext whole, int index) {
        this.whole = whole;
        this.index = index;
    }

    private static MapState<Long, Long> owners(Timers kind, TriggerContext whole) {
        return whole.getPartitionedState(kind == Timers.EVENT ? EVENT_OWNERS : CLOCK_OWNERS);
    }

    /** Forgets a timer that has run, and returns a bit for each part that had set it. */
    static long takeOwners(Timers kind, long time, TriggerContext whole) throws Exception {
        MapState<Long, Long> owners = owners(kind, whole);
        Long bits = owners.get(time);
        owners.remove(time);
        return bits == null ? 0 : bits;
    }

    static void deleteTimers(TriggerContext whole) throws Exception {
        for (Timers kind : Timers.values()) {
            for (long time : owners(kind, whole).keys()) {
                kind.delete(time, whole);
            }
            owners(kind, whole).clear();
        }
    }

    boolean hasSetTimer() {
        return setTimer;
    }

    private void own(Timers kind, long time, boolean wanted) {
        setTimer |= wanted;
        try {
            long before = takeOwners(kind, time, whole);
            long after = wanted ? before | 1L << index : before & ~(1L << index);
            if (after != 0) {
                owners(kind, whole).put(time, after);
                kind.set(time, whole);
            } else if (before != 0) {
                kind.delete(time, whole);
            }
        } catch (Exception e) {
            throw new IllegalStateException("The timers of a combined trigger cannot be read.", e);
        }
    }

    @Override
    public void registerProcessingTimeTimer(long time) {
        own(Timers.CLOCK, time, true);
    }

    @Override
    public void registerEventTimeTimer(long time) {
        own(Timers.EVENT, time, true);
    }

    @Override
    public void deleteProcessingTimeTimer(long time) {
        own(Timers.CLOCK, time, false);
    }

    @Override
    public void deleteEventTimeTimer(long time) {
        own(Timers.EVENT, time, false);
    }

    @Override
    public long getCurrentProcessingTime() {
        return whole.getCurrentProcessingTime();
    }

    @Override
    public long getCurrentWatermark() {
        return whole.getCurrentWatermark();
    }

    @Override
    public boolean isCleanupTimer() {
        return whole.isCleanupTimer();
    }

    @Override
    public <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor) {
        return whole.getPartitionedState(descriptor.withPrefix(index + "/"));
    }

    @Override
    public <S extends MergingState<?, ?>> void mergePartitionedState(StateDescriptor<S, ?> descriptor) {
        ((OnMergeContext) whole).mergePartitionedState(descriptor.withPrefix(index + "/"));
    }
}
