package io.mullion.internal.general;

import io.mullion.assigners.MergingWindowAssigner;
import io.mullion.assigners.SessionWindowAssigner;
import io.mullion.internal.algorithm.SessionBounds;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.triggers.Trigger;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Window;
import io.mullion.windows.WindowListener;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * Merges a key's windows as its assigner says.
 *
 * <p>Cost: a user's assigner is shown all of the key's live windows, as in Flink. The built-in sessions are shown only
 * those that the new window touches, in O(log n).
 */
final class PaneMerger<T, W extends Window> {
    private record Merge<W>(Set<W> sources, W result) {}

    private final WindowRules<T, W> rules;
    private final MergingWindowAssigner<? super T, W> assigner;
    private final Trigger<? super T, ? super W> trigger;
    private final PaneContext<W> context;
    private final BiConsumer<GeneralKey<W>, Pane<W>> armCleanup;
    private final boolean builtIn;

    PaneMerger(
            WindowRules<T, W> rules,
            MergingWindowAssigner<? super T, W> assigner,
            Trigger<? super T, ? super W> trigger,
            PaneContext<W> context,
            BiConsumer<GeneralKey<W>, Pane<W>> armCleanup) {
        this.armCleanup = armCleanup;
        this.rules = rules;
        this.assigner = assigner;
        this.trigger = trigger;
        this.context = context;
        this.builtIn = assigner instanceof SessionWindowAssigner;
    }

    /** Merges a new window with the key's live ones, and returns the window that it ends up in. */
    W merge(GeneralKey<W> key, W window) throws Exception {
        if (assigner instanceof SessionWindowAssigner<?> sessions) {
            return mergeSession(key, sessions, (TimeWindow) window);
        }
        Set<W> windows = new LinkedHashSet<>();
        for (Pane<W> pane : key.panes()) {
            if (pane.mergeable) {
                windows.add(pane.window);
            }
        }
        windows.add(window);
        List<Merge<W>> merges = new ArrayList<>(1);
        assigner.mergeWindows(windows, (sources, result) -> merges.add(new Merge<>(new HashSet<>(sources), result)));
        W actual = window;
        for (Merge<W> merge : merges) {
            if (merge.sources.contains(window)) {
                actual = merge.result;
            }
            List<Pane<W>> replaced = new ArrayList<>();
            for (W source : merge.sources) {
                Pane<W> pane = key.find(source);
                if (pane != null && pane.mergeable && !source.equals(merge.result)) {
                    replaced.add(pane);
                }
            }
            if (!replaced.isEmpty()) {
                Collections.sort(replaced);
                replace(key, replaced, merge.result);
            }
        }
        return actual;
    }

    @SuppressWarnings("unchecked") // The windows of sessions are time windows.
    private W mergeSession(GeneralKey<W> key, SessionWindowAssigner<?> sessions, TimeWindow own) throws Exception {
        if (key.sessions == null) {
            return (W) own;
        }
        List<TimeWindow> touched = new ArrayList<>(2);
        for (Pane<W> pane : key.sessions.tailMap(own.getStart() - 1).values()) {
            if (!own.intersects((TimeWindow) pane.window)) {
                break;
            }
            touched.add((TimeWindow) pane.window);
        }
        TimeWindow session = SessionBounds.of(own, touched, sessions.getMaxLength());
        List<Pane<W>> replaced = new ArrayList<>(
                key.sessions.subMap(session.getStart(), session.getEnd()).values());
        if (!replaced.isEmpty() && !replaced.get(0).window.equals(session)) {
            replace(key, replaced, (W) session);
        }
        return (W) session;
    }

    private void replace(GeneralKey<W> key, List<Pane<W>> replaced, W result) throws Exception {
        if (rules.isExpired(result.maxTimestamp())) {
            throw new UnsupportedOperationException(
                    "Live windows were merged into " + result
                            + ", which has already expired. Make mergeWindows give a window that ends no earlier than they do.");
        }
        Pane<W> target = key.pane(result);
        List<W> sources = new ArrayList<>();
        replaced.forEach(pane -> sources.add(pane.window));
        WindowListener listener = rules.listenerOf(key);
        if (listener != null) {
            listener.onMerged(key.key(), List.copyOf(sources), result);
        }
        trigger.onMerge(result, context.at(key, target).merging(sources));
        for (Pane<W> pane : replaced) {
            trigger.clear(pane.window, context.at(key, pane));
            key.deleteTimer(pane, rules.domain, rules.cleanupTime(pane.last));
            if (pane.filled && target.filled) {
                rules.contents.absorb(target, pane);
            } else if (pane.filled) {
                target.take(pane);
                target.filled = true;
            }
            target.unreported += pane.unreported;
            target.unfinished |= pane.unfinished;
            pane.unreported = 0;
            pane.filled = false;
            pane.ref = null;
            retire(key, pane);
            key.removeIfUnused(pane);
        }
        admit(key, target);
        armCleanup.accept(key, target);
    }

    /** Makes a pane one of the key's live windows. */
    void admit(GeneralKey<W> key, Pane<W> pane) {
        if (builtIn && !pane.mergeable) {
            if (key.sessions == null) {
                key.sessions = new TreeMap<>();
            }
            key.sessions.put(pane.last, pane);
        }
        pane.mergeable = true;
    }

    /** Forgets a live window, with any state that its trigger has left, since nothing can reach that again. */
    void retire(GeneralKey<W> key, Pane<W> pane) {
        pane.mergeable = false;
        if (key.sessions != null) {
            key.sessions.remove(pane.last);
        }
        rules.scope.enter(key, pane.window);
        rules.scope.clearWindow();
    }
}
