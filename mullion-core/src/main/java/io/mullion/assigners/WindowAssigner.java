package io.mullion.assigners;

import io.mullion.codec.StoredId;
import io.mullion.codec.StoredType;
import io.mullion.internal.util.Phrases;
import io.mullion.internal.util.StableText;
import io.mullion.internal.util.Times;
import io.mullion.triggers.EventTimeTrigger;
import io.mullion.triggers.ProcessingTimeTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Window;
import java.io.Serializable;
import java.util.Collection;

/**
 * Puts each element into any number of windows.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public abstract class WindowAssigner<T, W extends Window> implements Serializable {
    /** For subclasses. */
    protected WindowAssigner() {}

    /** Returns the element's windows. The timestamp is {@code Long.MIN_VALUE} if the element has none. */
    public abstract Collection<W> assignWindows(T element, long timestamp, WindowAssignerContext context)
            throws Exception;

    /** Returns the trigger that is used unless another is set. */
    public abstract Trigger<T, W> getDefaultTrigger();

    /** Tells whether the windows expire by the watermark. Otherwise they expire by the clock. */
    public abstract boolean isEventTime();

    /** Returns how the windows are stored. A subclass with its own kind of window can name its class or its codec. */
    public StoredType<W> getWindowType() {
        return StoredType.unknown();
    }

    /** Returns the time by which an element is assigned. */
    final long timeOf(long timestamp, WindowAssignerContext context) {
        return isEventTime() ? Times.required(timestamp) : context.getCurrentProcessingTime();
    }

    /** Returns the trigger that fires at the end of a window, in its kind of time. */
    final Trigger<Object, TimeWindow> endTrigger() {
        return isEventTime() ? EventTimeTrigger.create() : ProcessingTimeTrigger.create();
    }

    /** Begins the id of a built-in assigner. */
    final StoredId builtInId(String name) {
        return StoredId.of(name).with("eventTime", isEventTime());
    }

    /** The end of the description of an assigner whose class serves both kinds of time. */
    final String describeTime() {
        return isEventTime() ? "" : ", processing time";
    }

    final String inItsTime() {
        return isEventTime() ? ", in event time" : ", in processing time";
    }

    /** Says in plain words which windows it makes, for plans. Checkpoints do not compare it. */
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

    /** What an assigner can ask of the job that it runs in. */
    public abstract static class WindowAssignerContext {
        /** For subclasses. */
        protected WindowAssignerContext() {}

        /** Returns the job's clock. */
        public abstract long getCurrentProcessingTime();

        /** Returns the stagger for windows of this size. A job chooses it when first asked, and then keeps it. */
        public long getStaggerOffset(WindowStagger stagger, long size) {
            return stagger.getStaggerOffset(getCurrentProcessingTime(), size);
        }
    }
}
