package io.mullion.triggers;

import io.mullion.codec.StoredId;
import io.mullion.internal.util.Phrases;
import io.mullion.internal.util.StableText;
import io.mullion.state.MergingState;
import io.mullion.state.State;
import io.mullion.state.StateDescriptor;
import io.mullion.windows.Window;
import java.io.Serializable;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Says when a window fires. One instance serves all keys and windows, so it keeps what it must remember in {@link
 * TriggerContext#getPartitionedState}, never in fields.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public abstract class Trigger<T, W extends Window> implements Serializable {
    /** For subclasses. */
    protected Trigger() {}

    /** Called after an element has been added to the window. */
    public abstract TriggerResult onElement(T element, long timestamp, W window, TriggerContext ctx) throws Exception;

    /** Called when the clock reaches a timer of this window, its cleanup timer included. */
    public abstract TriggerResult onProcessingTime(long time, W window, TriggerContext ctx) throws Exception;

    /** Called when the watermark reaches a timer of this window, its cleanup timer included. */
    public abstract TriggerResult onEventTime(long time, W window, TriggerContext ctx) throws Exception;

    /** Tells whether {@link #onMerge} is implemented, as session windows require. */
    public boolean canMerge() {
        return false;
    }

    /** Called for a window that replaces others, before {@link #clear} is called for those. */
    public void onMerge(W window, OnMergeContext ctx) throws Exception {
        throw new UnsupportedOperationException(getClass().getName() + " cannot merge windows. Override onMerge.");
    }

    /** Called when a window expires or is merged away. Deletes its timers and clears its state. */
    public abstract void clear(W window, TriggerContext ctx) throws Exception;

    /** Says in plain words when it fires, for plans. Checkpoints do not compare it. */
    public String describe() {
        return Phrases.name(this);
    }

    /**
     * Returns what checkpoints know it by. By default that is its {@code toString}, or else its class, so a change of
     * either makes it another.
     */
    public StoredId getStoredId() {
        return StoredId.of(StableText.of(this));
    }

    /**
     * Says what a window still waits for, such as "has 37 of 100 elements", when a job is inspected. It may read state,
     * but changing state or a timer throws. By default it returns null, and the window's timers are shown.
     *
     * @param zone the zone in which to show times
     */
    public @Nullable String describeWait(W window, TriggerContext ctx, ZoneId zone) throws Exception {
        return null;
    }

    /** For a trigger inside another, whose timers cannot be shown. */
    static <W extends Window> String waitOf(Trigger<?, ? super W> part, W window, TriggerContext ctx, ZoneId zone)
            throws Exception {
        String wait = part.describeWait(window, ctx, zone);
        return wait != null ? wait : "waits for " + part.describe();
    }

    /** The time, timers and state of the key and window being handled. */
    public interface TriggerContext {
        /** Returns the job's clock. */
        long getCurrentProcessingTime();

        /** Returns the watermark. */
        long getCurrentWatermark();

        /** Tells whether the timer being handled is the window's cleanup timer, and so its last chance to fire. */
        default boolean isCleanupTimer() {
            return false;
        }

        /** Sets a timer, unless it is set already. One in the past runs when the clock next moves. */
        void registerProcessingTimeTimer(long time);

        /** Sets a timer, unless it is set already. One in the past runs when the watermark next moves. */
        void registerEventTimeTimer(long time);

        /** Deletes a timer, if it is set. */
        void deleteProcessingTimeTimer(long time);

        /** Deletes a timer, if it is set. */
        void deleteEventTimeTimer(long time);

        /** Returns state of this key and window. It is the same as a process function's {@code windowState()}. */
        <S extends State> S getPartitionedState(StateDescriptor<S, ?> stateDescriptor);
    }

    /** The context of a window that replaces others. */
    public interface OnMergeContext extends TriggerContext {
        /** Moves the state of the replaced windows into this one. */
        <S extends MergingState<?, ?>> void mergePartitionedState(StateDescriptor<S, ?> stateDescriptor);
    }
}
