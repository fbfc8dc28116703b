package io.mullion.internal.general;

import io.mullion.assigners.MergingWindowAssigner;
import io.mullion.assigners.WindowAssigner;
import io.mullion.codec.Codec;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.internal.codec.UnreadableValueException;
import io.mullion.internal.contents.Contents;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.Preview;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.seam.WindowListing;
import io.mullion.internal.util.Phrases;
import io.mullion.internal.util.TimeDomain;
import io.mullion.triggers.EventTimeTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Flink's window semantics, step by step, for any assigner, trigger, evictor and function. The other algorithms are
 * held against this one.
 *
 * <p>Cost: one add and one call of the trigger for each window of an element.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public final class GeneralAlgorithm<T, W extends Window> implements Algorithm<T, GeneralKey<W>> {
    final WindowRules<T, W> rules;

    private final Contents<T> contents;
    private final WindowAssigner<? super T, W> assigner;
    private final Trigger<? super T, ? super W> trigger;
    private final boolean cleansUpAtTheEnd;
    private final PaneContext<W> context;
    private final @Nullable PaneMerger<T, W> merger;

    /** Creates the algorithm. */
    public GeneralAlgorithm(
            WindowRules<T, W> rules, WindowAssigner<? super T, W> assigner, Trigger<? super T, ? super W> trigger) {
        this.rules = rules;
        this.contents = rules.contents;
        this.assigner = assigner;
        this.trigger = trigger;
        this.cleansUpAtTheEnd = rules.eventTime
                && (trigger instanceof EventTimeTrigger
                        || trigger instanceof WindowEndTrigger
                        || rules.policy.expires());
        this.context = new PaneContext<>(rules.progress, rules.scope);
        this.merger = assigner instanceof MergingWindowAssigner<? super T, W> merging
                ? new PaneMerger<>(rules, merging, trigger, context, this::armCleanup)
                : null;
    }

    boolean merges() {
        return merger != null;
    }

    @Override
    public GeneralKey<W> newKey() {
        return new GeneralKey<>();
    }

    @Override
    public boolean add(GeneralKey<W> key, T element, long timestamp) throws Exception {
        key.changed = false;
        Collection<W> windows = assigner.assignWindows(element, timestamp, rules.progress);
        W earliest = windows.size() > 1 ? earliestKept(windows) : null;
        boolean taken = false;
        long earliestMissed = Long.MAX_VALUE;
        for (W assigned : windows) {
            W window = assigned;
            try {
                if (merger != null) {
                    window = merger.merge(key, assigned);
                }
                if (!rules.isExpired(window.maxTimestamp())) {
                    boolean counted = earliest == null ? !taken : assigned.equals(earliest);
                    taken = true;
                    addTo(key, key.pane(window), element, timestamp, counted);
                } else {
                    earliestMissed = Math.min(earliestMissed, window.maxTimestamp());
                }
            } catch (Exception e) {
                throw Failure.of(e, key.key(), window);
            }
        }
        if (!taken) {
            rules.skip(key, element, timestamp);
        } else if (earliestMissed != Long.MAX_VALUE) {
            rules.missed(earliestMissed);
        }
        return key.changed || !taken;
    }

    private @Nullable W earliestKept(Collection<W> windows) {
        W earliest = null;
        for (W window : windows) {
            if (!rules.isExpired(window.maxTimestamp())
                    && (earliest == null || window.maxTimestamp() < earliest.maxTimestamp())) {
                earliest = window;
            }
        }
        return earliest;
    }

    private void addTo(GeneralKey<W> key, Pane<W> pane, T element, long timestamp, boolean counted) throws Exception {
        if (merger != null) {
            merger.admit(key, pane);
        }
        if (!pane.filled) {
            contents.open(pane);
            pane.filled = true;
        }
        rules.assigned(key, element, timestamp, pane.window);
        contents.add(pane, element, timestamp);
        pane.unreported += counted ? 1 : 0;
        pane.unfinished = true;
        TriggerResult result = trigger.onElement(element, timestamp, pane.window, context.at(key, pane));
        if (result != TriggerResult.CONTINUE) {
            apply(result, key, pane, rules.timingOfElement(pane.window), false);
        }
        armCleanup(key, pane);
        key.removeIfUnused(pane);
    }

    /**
     * In Flink a window whose cleanup time is the end of time gets no timer, and triggers can tell. Where that cannot
     * show, or Flink has no such definition, it gets one, and leaves nothing behind.
     */
    private void armCleanup(GeneralKey<W> key, Pane<W> pane) {
        long time = rules.cleanupTime(pane.last);
        if (time != Long.MAX_VALUE || cleansUpAtTheEnd) {
            key.setTimer(pane, rules.domain, time);
        }
    }

    private void apply(TriggerResult result, GeneralKey<W> key, Pane<W> pane, Timing timing, boolean atEnd) {
        Objects.requireNonNull(result, "The trigger returned null. To do nothing, return TriggerResult.CONTINUE.");
        if (pane.filled && result != TriggerResult.CONTINUE) {
            rules.progress.unfinished += result.isFire() ? 0 : pane.unreported;
            pane.unreported = 0;
            pane.unfinished = false;
            pane.filled = atEnd
                    ? rules.applyAtEnd(result, key, pane.window, timing, pane)
                    : rules.apply(result, key, pane.window, timing, pane);
        }
    }

    @Override
    public void wake(GeneralKey<W> key, TimeDomain domain, long time) {
        NavigableSet<Timer<W>> timers = key.timers(domain);
        while (!timers.isEmpty() && timers.first().time() <= time) {
            Timer<W> timer = timers.first();
            Pane<W> pane = timer.pane();
            key.deleteTimer(pane, domain, timer.time());
            if (merger == null || pane.mergeable) {
                try {
                    onTimer(key, pane, domain, timer.time());
                } catch (Exception e) {
                    throw Failure.of(e, key.key(), pane.window);
                }
            }
            key.removeIfUnused(pane);
        }
    }

    private void onTimer(GeneralKey<W> key, Pane<W> pane, TimeDomain domain, long time) throws Exception {
        boolean cleanupTimer = domain == rules.domain && time == rules.cleanupTime(pane.last);
        context.at(key, pane).cleanupTimer = cleanupTimer;
        TriggerResult result = domain == TimeDomain.EVENT
                ? trigger.onEventTime(time, pane.window, context)
                : trigger.onProcessingTime(time, pane.window, context);
        Timing timing = rules.timingOfTimer(pane.window, domain, time);
        apply(result, key, pane, timing, false);
        if (cleanupTimer) {
            cleanUp(key, pane, timing);
        }
    }

    private void cleanUp(GeneralKey<W> key, Pane<W> pane, Timing timing) throws Exception {
        apply(rules.atEnd(pane.unfinished), key, pane, timing, true);
        trigger.clear(pane.window, context.at(key, pane));
        rules.expire(key, pane.window);
        if (merger != null) {
            merger.retire(key, pane);
        }
    }

    /** A trigger that waits for the end of the global window is told that it has come. */
    @Override
    public void close(GeneralKey<W> key) {
        for (Pane<W> pane : new TreeSet<>(key.panes())) {
            try {
                if (key.timers(TimeDomain.EVENT).contains(new Timer<>(TimeDomain.EVENT, Long.MAX_VALUE, pane))) {
                    onTimer(key, pane, TimeDomain.EVENT, Long.MAX_VALUE);
                }
                if (merger == null || pane.mergeable) {
                    cleanUp(
                            key,
                            pane,
                            pane.window instanceof GlobalWindow ? Timing.ON_TIME : rules.timingOfElement(pane.window));
                }
            } catch (Exception e) {
                throw Failure.of(e, key.key(), pane.window);
            }
        }
    }

    @Override
    public long nextWake(GeneralKey<W> key, TimeDomain domain) {
        NavigableSet<Timer<W>> timers = key.timers(domain);
        return timers.isEmpty() ? NEVER : Math.max(timers.first().time(), NEVER + 1);
    }

    @Override
    public boolean isEmpty(GeneralKey<W> key) {
        return key.panes().isEmpty() && key.userState == null;
    }

    @Override
    public long unreported(GeneralKey<W> key) {
        return key.panes().stream().mapToLong(pane -> pane.unreported).sum();
    }

    @Override
    public void list(GeneralKey<W> key, WindowListing listing) {
        for (Pane<W> pane : new TreeSet<>(key.panes())) {
            if (isOpen(pane)) {
                rules.list(pane.window, () -> waitOf(key, pane, listing.zone), listing);
            }
        }
    }

    @Override
    public void preview(GeneralKey<W> key, Preview preview) {
        for (Pane<W> pane : new TreeSet<>(key.panes())) {
            if (pane.filled && isOpen(pane) && preview.wantsMore()) {
                rules.preview(key, pane.window, pane, preview);
            }
        }
    }

    /** A trigger's timer may outlive its window. */
    private boolean isOpen(Pane<W> pane) {
        return merger != null ? pane.mergeable : !rules.isExpired(pane.last);
    }

    private String waitOf(GeneralKey<W> key, Pane<W> pane, ZoneId zone) {
        String wait;
        rules.scope.looking = true;
        try {
            wait = trigger.describeWait(pane.window, context.at(key, pane), zone);
        } catch (Exception e) {
            wait = "waits for " + trigger.describe() + ", whose describeWait threw " + e;
        } finally {
            rules.scope.looking = false;
        }
        return (pane.filled ? "" : "is empty, so a firing gives nothing; ")
                + (wait != null ? wait : timersOf(key, pane, zone));
    }

    private String timersOf(GeneralKey<W> key, Pane<W> pane, ZoneId zone) {
        StringBuilder wait = new StringBuilder("waits for " + trigger.describe());
        for (TimeDomain domain : TimeDomain.values()) {
            boolean eventTime = domain == TimeDomain.EVENT;
            long now = eventTime ? rules.progress.watermark : rules.progress.clock;
            key.timers(domain).stream()
                    .filter(timer -> timer.pane().equals(pane))
                    .findFirst()
                    .ifPresent(timer ->
                            wait.append("; has a timer ").append(Phrases.at(eventTime, timer.time(), now, zone)));
        }
        return wait.toString();
    }

    @Override
    public void write(GeneralKey<W> key, DataOutput out, Storage<T> storage) throws IOException {
        rules.scope.write(key, out, storage);
        Codec<W> windows = storage.codec(assigner.getWindowType());
        out.writeInt(key.panes().size());
        for (Pane<W> pane : key.panes()) {
            windows.write(pane.window, out);
            out.writeBoolean(pane.mergeable);
            out.writeBoolean(pane.filled);
            if (pane.filled) {
                out.writeLong(pane.unreported);
                if (rules.policy.flush()) {
                    out.writeBoolean(pane.unfinished);
                }
                contents.write(pane, out, storage);
            }
        }
        for (TimeDomain domain : TimeDomain.values()) {
            out.writeInt(key.timers(domain).size());
            for (Timer<W> timer : key.timers(domain)) {
                windows.write(timer.pane().window, out);
                out.writeLong(timer.time());
            }
        }
    }

    @Override
    public GeneralKey<W> read(DataInput in, Storage<T> storage) throws IOException {
        GeneralKey<W> key = new GeneralKey<>();
        rules.scope.read(key, in, storage);
        Codec<W> windows = storage.codec(assigner.getWindowType());
        for (int left = in.readInt(); left > 0; left--) {
            W window = windows.read(in);
            if (key.find(window) != null) {
                throw UnreadableValueException.nowEqual("windows of one key", window);
            }
            Pane<W> pane = key.pane(window);
            if (in.readBoolean()) {
                Objects.requireNonNull(merger).admit(key, pane);
            }
            pane.filled = in.readBoolean();
            if (pane.filled) {
                pane.unreported = in.readLong();
                pane.unfinished = rules.policy.flush() && in.readBoolean();
                contents.read(pane, in, storage);
            }
        }
        for (TimeDomain domain : TimeDomain.values()) {
            for (int left = in.readInt(); left > 0; left--) {
                key.setTimer(key.pane(windows.read(in)), domain, in.readLong());
            }
        }
        return key;
    }
}
