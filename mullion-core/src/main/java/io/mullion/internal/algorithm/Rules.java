package io.mullion.internal.algorithm;

import io.mullion.functions.TimestampedCallback;
import io.mullion.internal.contents.Contents;
import io.mullion.internal.seam.Cell;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.Progress;
import io.mullion.internal.seam.TimeDomain;
import io.mullion.internal.user.Evaluator;
import io.mullion.internal.user.Scope;
import io.mullion.internal.util.Times;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The rules of one running window definition that no algorithm may have its own version of: when a window expires, what
 * becomes of an element without a window, and how a window fires, is purged and is cleaned up.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public final class Rules<T, W extends Window> {
    /** The times and counts of the definition. */
    public final Progress progress;

    /** Whether the windows end by the watermark, and not by the clock. */
    public final boolean eventTime;

    /** The kind of time in which the windows end. */
    public final TimeDomain domain;

    /** How long a window is kept after its end. It is 0 outside event time. */
    public final long lateness;

    /** What happens to a key for which no more elements come. */
    public final KeyPolicy policy;

    /** What the windows keep of their elements. */
    public final Contents<T> contents;

    /** The named state of triggers and functions. */
    public final Scope<W> scope;

    /** Is told of each window that has been cleaned up, where a test looks for what it has left. */
    public @Nullable BiConsumer<KeyState, Window> audit;

    private final Evaluator<?, ?, ?, W> evaluator;
    private final TimestampedCallback<T> lateOutput;

    /** Gathers the parts of a definition. */
    public Rules(
            boolean eventTime,
            long allowedLateness,
            KeyPolicy policy,
            Progress progress,
            Contents<T> contents,
            Evaluator<?, ?, ?, W> evaluator,
            TimestampedCallback<T> lateOutput) {
        this.eventTime = eventTime;
        this.domain = eventTime ? TimeDomain.EVENT : TimeDomain.PROCESSING;
        this.lateness = eventTime ? allowedLateness : 0;
        this.policy = policy;
        this.progress = progress;
        this.contents = contents;
        this.evaluator = evaluator;
        this.scope = evaluator.scope();
        this.lateOutput = lateOutput;
    }

    /** Returns how far the windows' kind of time has come. */
    public long now() {
        return eventTime ? progress.watermark : progress.clock;
    }

    /** Returns when a window with this last millisecond is cleaned up. */
    public long cleanupTime(long last) {
        return Times.plus(last, lateness);
    }

    /** Tells whether a window with this last millisecond takes no more elements. */
    public boolean isExpired(long last) {
        return eventTime && cleanupTime(last) <= progress.watermark;
    }

    /** Accounts for an element that no window took. */
    public void skip(T element, long timestamp) throws Exception {
        if (isExpired(timestamp)) {
            progress.late++;
            lateOutput.accept(element, timestamp);
        } else {
            progress.unassigned++;
        }
    }

    /** Returns the timing of a firing that an element causes. */
    public Timing timingOfElement(W window) {
        return eventTime && window.maxTimestamp() <= progress.watermark ? Timing.LATE : Timing.EARLY;
    }

    /** Returns the timing of a firing that a timer causes. The global window ends with the final watermark. */
    public Timing timingOfTimer(W window, TimeDomain timerDomain, long time) {
        if (timerDomain != domain && !(window instanceof GlobalWindow)) {
            return timingOfElement(window);
        }
        long last = window.maxTimestamp();
        return time < last ? Timing.EARLY : time == last ? Timing.ON_TIME : Timing.LATE;
    }

    /** Fires the contents in a cell, and tells whether an evictor left any. */
    public boolean fire(KeyState key, W window, Timing timing, Cell cell) {
        begin(key, window, timing);
        try {
            return contents.fire(cell, window);
        } catch (Exception e) {
            throw Failure.of(e, key.key(), window);
        }
    }

    /** Starts a firing whose contents the algorithm gives to the window function itself. */
    public void begin(KeyState key, W window, Timing timing) {
        evaluator.begin(key, window, timing);
    }

    /** Does what a trigger asked of a window that has contents: fires, then purges. Tells whether it still has any. */
    public boolean apply(TriggerResult result, KeyState key, W window, Timing timing, Cell cell) {
        boolean left = !result.isFire() || fire(key, window, timing, cell);
        if (left && !result.isPurge()) {
            return true;
        }
        contents.drop(cell);
        return false;
    }

    /** Returns what is done with the contents of a window that ends, given whether it has elements that never fired. */
    public TriggerResult atEnd(boolean unfinished) {
        return unfinished && policy.flush() ? TriggerResult.FIRE_AND_PURGE : TriggerResult.PURGE;
    }

    /** Tells whether there is a window function, for which {@link #expire} matters. */
    public boolean hasFunction() {
        return evaluator.hasFunction();
    }

    /** Tells the window function that a window has been cleaned up. */
    public void expire(KeyState key, W window) {
        try {
            evaluator.clear(key, window);
            if (audit != null) {
                audit.accept(key, window);
            }
        } catch (Exception e) {
            throw Failure.of(e, key.key(), window);
        }
    }
}
