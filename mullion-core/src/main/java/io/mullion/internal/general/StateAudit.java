package io.mullion.internal.general;

import io.mullion.internal.algorithm.AlgorithmWrapper;
import io.mullion.internal.algorithm.BatchAlgorithm;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.util.TimeDomain;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.Window;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the test kit what the keys of one definition hold, and what its windows leave when they are cleaned up. */
public final class StateAudit {
    /**
     * What a key has for one window, or outside all windows.
     *
     * @param key the key
     * @param window the window, or null for global state and for a batch that is still open
     * @param open whether it has contents, or can still be merged with
     * @param states the names of its state
     * @param timers its timers, in words
     */
    public record Holding(
            Object key, @Nullable Window window, boolean open, List<String> states, List<String> timers) {}

    private final Algorithm<?, ?> algorithm;
    private final WindowRules<?, ?> rules;

    /** Watches the algorithm of a job that was asked for the general one. Batches have none, and keep their own. */
    public StateAudit(Algorithm<?, ?> watched, Consumer<Holding> leftBehind) {
        while (watched instanceof AlgorithmWrapper<?, ?, ?> wrapper) {
            watched = wrapper.inner;
        }
        algorithm = watched;
        rules = watched instanceof GeneralAlgorithm<?, ?> general ? general.rules : ((BatchAlgorithm<?>) watched).rules;
        rules.audit = (key, window) -> {
            // The global window is cleaned up only with its key, which leaves nothing.
            if (!(window instanceof GlobalWindow)) {
                leftBehind.accept(holding(key, window, false));
            }
        };
    }

    /** Lists what a key holds now. */
    public List<Holding> holdings(KeyState key) {
        while (key instanceof AlgorithmWrapper.Key<?> wrapper) {
            key = wrapper.bound();
        }
        List<Holding> holdings = new ArrayList<>();
        Map<@Nullable Window, Boolean> windows = new LinkedHashMap<>();
        if (key instanceof GeneralKey<?> general) {
            boolean merges = ((GeneralAlgorithm<?, ?>) algorithm).merges();
            for (Pane<?> pane : general.panes()) {
                // A window that was merged away cannot find its timers again, and they are ignored.
                if (!merges || pane.mergeable) {
                    windows.put(pane.window, pane.filled || pane.mergeable);
                }
            }
        } else if (waits(algorithm, key)) {
            holdings.add(new Holding(key.key(), null, true, List.of(), List.of()));
        }
        rules.scope.forEachName(key, (window, name) -> windows.putIfAbsent(window, false));
        for (var window : windows.entrySet()) {
            holdings.add(holding(key, window.getKey(), window.getValue()));
        }
        return holdings;
    }

    @SuppressWarnings("unchecked") // The key is one of the algorithm's.
    private <S extends KeyState> boolean waits(Algorithm<?, S> owner, KeyState key) {
        return owner.nextWake((S) key, rules.domain) != Algorithm.NEVER;
    }

    private Holding holding(KeyState key, @Nullable Window window, boolean open) {
        List<String> states = new ArrayList<>();
        rules.scope.forEachName(key, (in, name) -> {
            if (Objects.equals(in, window)) {
                states.add(name);
            }
        });
        List<String> timers = new ArrayList<>();
        if (key instanceof GeneralKey<?> general) {
            for (TimeDomain domain : TimeDomain.values()) {
                for (Timer<?> timer : general.timers(domain)) {
                    if (timer.pane().window.equals(window) && outlivesItsWindow(timer)) {
                        timers.add((domain == TimeDomain.EVENT ? "an event-time" : "a processing-time") + " timer at "
                                + timer.time());
                    }
                }
            }
        }
        return new Holding(key.key(), window, open, states, timers);
    }

    private boolean outlivesItsWindow(Timer<?> timer) {
        return timer.domain() != rules.domain
                || timer.pane().window instanceof GlobalWindow
                || timer.time() > rules.cleanupTime(timer.pane().last);
    }
}
