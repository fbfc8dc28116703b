package io.mullion.internal.algorithm;

import io.mullion.functions.Callback;
import io.mullion.functions.TimestampedCallback;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.contents.Contents;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.Preview;
import io.mullion.internal.seam.Progress;
import io.mullion.internal.seam.WindowListing;
import io.mullion.internal.user.Evaluator;
import io.mullion.internal.user.StateScope;
import io.mullion.internal.util.Phrases;
import io.mullion.internal.util.TimeDomain;
import io.mullion.internal.util.Times;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import io.mullion.windows.WindowListener;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rules of one running window definition that no algorithm may have its own version of: when a window expires, what
 * becomes of an element without a window, and how a window fires, is purged and is cleaned up.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public final class WindowRules<T, W extends Window> {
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
    public final StateScope<W> scope;

    /** Is told of each window that has been cleaned up, where a test looks for what it has left. */
    public @Nullable BiConsumer<KeyState, Window> audit;

    private final Evaluator<?, ?, ?, W> evaluator;
    private final TimestampedCallback<T> lateOutput;
    private final @Nullable WindowListener listener;

    /** Gathers the parts of a definition. */
    public WindowRules(
            boolean eventTime,
            long allowedLateness,
            KeyPolicy policy,
            Progress progress,
            Contents<T> contents,
            Evaluator<?, ?, ?, W> evaluator,
            TimestampedCallback<T> lateOutput,
            @Nullable WindowListener listener) {
        this.listener = listener;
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

    /** Tells whether there is a listener for any key. */
    public boolean hasListener() {
        return listener != null;
    }

    /** Returns the listener, if there is one and it follows this key. */
    public @Nullable WindowListener listenerOf(KeyState key) {
        return listener != null && listener.follows(key.key()) ? listener : null;
    }

    /** Tells the listener that an element enters a window. */
    public void assigned(KeyState key, T element, long timestamp, Window window) {
        WindowListener told = listenerOf(key);
        if (told != null) {
            told.onAssigned(key.key(), element, timestamp, window);
        }
    }

    /** Accounts for an element that no window took. */
    public void skip(KeyState key, T element, long timestamp) throws Exception {
        WindowListener told = listenerOf(key);
        if (isExpired(timestamp)) {
            progress.late++;
            if (told != null) {
                told.onLate(key.key(), element, timestamp);
            }
            lateOutput.accept(element, timestamp);
        } else {
            progress.unassigned++;
            if (told != null) {
                told.onUnassigned(key.key(), element, timestamp);
            }
        }
    }

    /** Accounts for an element that some windows took, though the earliest, with this last millisecond, had expired. */
    public void missed(long last) {
        progress.partlyLate++;
        progress.partlyLateBy = Math.max(progress.partlyLateBy, Times.plus(progress.watermark, -cleanupTime(last) + 1));
    }

    /** Lists a window with its default trigger. */
    public void list(W window, WindowListing listing) {
        list(window, () -> Phrases.end(eventTime, window.maxTimestamp(), now(), listing.zone), listing);
    }

    /** Lists a window with what its trigger waits for, and its expiry if that comes at another time. */
    public void list(W window, Supplier<String> trigger, WindowListing listing) {
        listing.add(window, () -> {
            String wait = trigger.get();
            long cleanup = cleanupTime(window.maxTimestamp());
            String expiry = Phrases.at(eventTime, cleanup, now(), listing.zone);
            return cleanup == Long.MAX_VALUE || wait.contains(expiry) ? wait : Phrases.join(wait, "expires " + expiry);
        });
    }

    /** Offers a preview the window whose contents are in a cell. The cell may then be used for another. */
    public void preview(KeyState key, W window, Cell cell, Preview preview) {
        Cell held = new Cell();
        contents.assign(held, cell);
        preview(key, window, same -> contents.preview(held, same, preview.copier), preview);
    }

    /** Offers a preview a window whose contents the algorithm gives to the window function itself, as copies. */
    public void preview(KeyState key, W window, Callback<W> firing, Preview preview) {
        preview.add(window, () -> evaluator.preview(key, window, timingOfElement(window), preview.copier, firing));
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
        WindowListener told = listenerOf(key);
        if (told != null) {
            told.onFired(key.key(), window, timing);
        }
    }

    /** Does what a trigger asked of a window that has contents: fires, then purges. Tells whether it still has any. */
    public boolean apply(TriggerResult result, KeyState key, W window, Timing timing, Cell cell) {
        boolean left = applyAtEnd(result, key, window, timing, cell);
        WindowListener told = listenerOf(key);
        if (told != null && result.isPurge()) {
            told.onPurged(key.key(), window);
        }
        return left;
    }

    /** Applies a trigger's result to a window that is cleaned up next, so that its purge is not reported. */
    public boolean applyAtEnd(TriggerResult result, KeyState key, W window, Timing timing, Cell cell) {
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
            WindowListener told = listenerOf(key);
            if (told != null) {
                told.onCleanedUp(key.key(), window);
            }
            if (audit != null) {
                audit.accept(key, window);
            }
        } catch (Exception e) {
            throw Failure.of(e, key.key(), window);
        }
    }
}
