package io.mullion.internal.general;

import io.mullion.internal.seam.KeyState;
import io.mullion.internal.util.TimeDomain;
import io.mullion.windows.Window;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The windows and timers of one key.
 *
 * <p>Cost: O(1) to find a window, O(log n) to set or delete a timer.
 *
 * @param <W> the type of the windows
 */
final class GeneralKey<W extends Window> extends KeyState {
    private final Map<W, Pane<W>> panes = new LinkedHashMap<>(4);
    private final NavigableSet<Timer<W>> eventTimers = new TreeSet<>();
    private final NavigableSet<Timer<W>> clockTimers = new TreeSet<>();
    private @Nullable Pane<W> recent;
    private long created;

    /** For the built-in sessions, the mergeable panes by their last millisecond. */
    @Nullable
    TreeMap<Long, Pane<W>> sessions;

    /** Whether a timer was set or a pane removed since this was last reset. */
    boolean changed;

    GeneralKey() {}

    /** Returns the panes, which the caller does not change. */
    Collection<Pane<W>> panes() {
        return panes.values();
    }

    @Nullable
    Pane<W> find(W window) {
        return panes.get(window);
    }

    /** Returns the window's pane, which the caller fills or hands to {@link #removeIfUnused}. */
    Pane<W> pane(W window) {
        Pane<W> pane = recent;
        if (pane == null || !pane.window.equals(window)) {
            pane = panes.get(window);
            if (pane == null) {
                pane = new Pane<>(window, created++);
                panes.put(window, pane);
            }
            recent = pane;
        }
        return pane;
    }

    void removeIfUnused(Pane<W> pane) {
        if (!pane.filled && !pane.mergeable && pane.timers == 0) {
            panes.remove(pane.window);
            recent = null;
            changed = true;
        }
    }

    /** Returns the timers in their order. */
    NavigableSet<Timer<W>> timers(TimeDomain domain) {
        return domain == TimeDomain.EVENT ? eventTimers : clockTimers;
    }

    void setTimer(Pane<W> pane, TimeDomain domain, long time) {
        if (Timer.is(pane.recentTimer, domain, time) || Timer.is(pane.earlierTimer, domain, time)) {
            return;
        }
        Timer<W> timer = new Timer<>(domain, time, pane);
        if (timers(domain).add(timer)) {
            pane.timers++;
            changed = true;
        }
        pane.earlierTimer = pane.recentTimer;
        pane.recentTimer = timer;
    }

    void deleteTimer(Pane<W> pane, TimeDomain domain, long time) {
        if (pane.timers == 0 || !timers(domain).remove(new Timer<>(domain, time, pane))) {
            return;
        }
        pane.timers--;
        if (Timer.is(pane.recentTimer, domain, time)) {
            pane.recentTimer = null;
        }
        if (Timer.is(pane.earlierTimer, domain, time)) {
            pane.earlierTimer = null;
        }
    }
}
