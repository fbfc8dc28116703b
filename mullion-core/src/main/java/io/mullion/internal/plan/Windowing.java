package io.mullion.internal.plan;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.MergingWindowAssigner;
import io.mullion.assigners.WindowAssigner;
import io.mullion.codec.StoredType;
import io.mullion.evictors.Evictor;
import io.mullion.functions.OutputTag;
import io.mullion.internal.algorithm.KeyPolicy;
import io.mullion.internal.util.TimeDomain;
import io.mullion.internal.util.Times;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.Window;
import java.io.Serializable;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How elements are grouped and when the groups fire: all of a window definition but its functions.
 *
 * @param assigner puts elements into windows
 * @param trigger says when they fire
 * @param evictor removes elements around a firing, if there is one
 * @param allowedLateness the milliseconds for which an event-time window is kept after its end
 * @param lateTag the side output of late elements, if there is one
 * @param policy what happens to a key for which no more elements come
 * @param elementType what is known of the elements
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public record Windowing<T, W extends Window>(
        WindowAssigner<? super T, W> assigner,
        Trigger<? super T, ? super W> trigger,
        @Nullable Evictor<? super T, ? super W> evictor,
        long allowedLateness,
        @Nullable OutputTag<T> lateTag,
        KeyPolicy policy,
        StoredType<T> elementType)
        implements Serializable {

    /** Starts from an assigner's defaults. */
    public static <T, W extends Window> Windowing<T, W> of(
            WindowAssigner<? super T, W> assigner, StoredType<T> elementType) {
        Trigger<? super T, W> trigger = Objects.requireNonNull(
                assigner.getDefaultTrigger(), "The assigner's default trigger is null. Return a trigger.");
        return new Windowing<>(assigner, trigger, null, 0, null, KeyPolicy.NONE, elementType);
    }

    /** Returns this with another trigger. */
    public Windowing<T, W> withTrigger(Trigger<? super T, ? super W> other) {
        Objects.requireNonNull(other, "trigger");
        if (assigner instanceof BatchWindows) {
            throw new UnsupportedOperationException("A batch fires when it is full or times out, and takes no trigger."
                    + " Leave it out, or use the global window.");
        }
        if (other instanceof WindowEndTrigger end
                && end.isEventTime() != (assigner.isEventTime() || assigner instanceof GlobalWindows)) {
            throw new UnsupportedOperationException(
                    assigner + " does not end in the time that " + end + " waits for. Use WindowEndTrigger."
                            + (end.isEventTime() ? "inProcessingTime()." : "inEventTime()."));
        }
        var changed = new Windowing<T, W>(assigner, other, evictor, allowedLateness, lateTag, policy, elementType);
        changed.requireMergingTrigger();
        return changed;
    }

    /** Returns this with an evictor. */
    public Windowing<T, W> withEvictor(Evictor<? super T, ? super W> other) {
        Objects.requireNonNull(other, "evictor");
        return new Windowing<>(assigner, trigger, other, allowedLateness, lateTag, policy, elementType);
    }

    /** Returns this with another lateness. */
    public Windowing<T, W> withLateness(Duration lateness) {
        long millis = Times.notNegative(lateness, "The allowed lateness");
        return new Windowing<>(assigner, trigger, evictor, millis, lateTag, policy, elementType);
    }

    /** Returns this with more knowledge of the elements. */
    public Windowing<T, W> withElementType(StoredType<T> type) {
        return new Windowing<>(assigner, trigger, evictor, allowedLateness, lateTag, policy, type);
    }

    /** Returns this with a side output for late elements. */
    public Windowing<T, W> withLateTag(OutputTag<T> tag) {
        Objects.requireNonNull(tag, "outputTag");
        return new Windowing<>(assigner, trigger, evictor, allowedLateness, tag, policy, elementType);
    }

    /** Returns this with firings for empty windows. */
    public Windowing<T, W> withFill() {
        if (!(assigner instanceof AlignedWindowAssigner)) {
            throw new UnsupportedOperationException(assigner + " has windows only where there are elements, so none is"
                    + " empty. Fill tumbling, sliding, calendar or cumulative windows.");
        }
        return with(new KeyPolicy(true, policy.flush(), policy.expiry(), policy.expiryTime()));
    }

    /** Returns this with a last firing for unfinished windows. */
    public Windowing<T, W> withFlush() {
        return with(new KeyPolicy(policy.fill(), true, policy.expiry(), policy.expiryTime()));
    }

    /** Returns this with an expiry for quiet keys. */
    public Windowing<T, W> withExpiry(Duration quiet, TimeDomain time) {
        return with(new KeyPolicy(policy.fill(), policy.flush(), Times.positive(quiet, "The expiry"), time));
    }

    /** Tells whether quiet keys are forgotten in processing time. */
    public boolean expiresByClock() {
        return policy.expiryTime() == TimeDomain.PROCESSING;
    }

    private Windowing<T, W> with(KeyPolicy other) {
        if (other.fill() && other.expires() && assigner.isEventTime() != (other.expiryTime() == TimeDomain.EVENT)) {
            throw new UnsupportedOperationException("Filled windows and their expiry need one kind of time. Use "
                    + (assigner.isEventTime() ? "expireAfter." : "expireByClockAfter."));
        }
        return new Windowing<>(assigner, trigger, evictor, allowedLateness, lateTag, other, elementType);
    }

    /** Says in plain words when windows fire: by the trigger, and besides. */
    public String describeFirings() {
        if (assigner instanceof TrailingAssigner trailing) {
            return trailing.describeFirings();
        }
        return (assigner instanceof BatchWindows ? "fires when the batch closes" : trigger.describe())
                + (allowedLateness > 0 && assigner.isEventTime()
                        ? "; a window takes late elements for " + Times.show(allowedLateness) + " after its end"
                        : "")
                + (policy.fill() ? "; empty windows fire too" : "")
                + (policy.flush() ? "; a window that ends unfinished fires once more" : "")
                + (policy.expires()
                        ? "; a key is forgotten after " + Times.show(policy.expiry()) + " without an element"
                        : "");
    }

    void requireMergingTrigger() {
        if (assigner instanceof MergingWindowAssigner && !trigger.canMerge()) {
            throw new UnsupportedOperationException(assigner + " merges windows, but the trigger " + trigger
                    + " cannot merge. Use a trigger that implements canMerge and onMerge, or windows that do not"
                    + " merge.");
        }
    }
}
