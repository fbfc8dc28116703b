package io.mullion.triggers;

import io.mullion.codec.StoredId;
import io.mullion.state.ReducingState;
import io.mullion.state.ReducingStateDescriptor;
import io.mullion.windows.Window;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * Combines triggers. Each runs as if it were alone: it has its own state and timers, and is not told when the window
 * fires for another. They can merge if all of them can.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public final class CompositeTrigger<T, W extends Window> extends Trigger<T, W> {
    /** A bit for each trigger that waits for the others, and {@link #PURGE}. */
    private static final ReducingStateDescriptor<Long> READY =
            new ReducingStateDescriptor<>("CompositeTrigger.ready", (a, b) -> a | b, Long.class);

    private static final long PURGE = Long.MIN_VALUE;

    private final List<Trigger<? super T, ? super W>> parts;
    private final boolean all;

    private CompositeTrigger(List<Trigger<? super T, ? super W>> parts, boolean all) {
        if (parts.isEmpty() || parts.size() >= Long.SIZE) {
            throw new IllegalArgumentException("Cannot combine " + parts.size() + " triggers. Give from 1 to 63.");
        }
        this.parts = parts;
        this.all = all;
    }

    /** Returns a trigger that fires when any of these fires, and purges when any purges. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only copied.
    public static <T, W extends Window> CompositeTrigger<T, W> anyOf(Trigger<? super T, ? super W>... triggers) {
        return new CompositeTrigger<T, W>(List.of(triggers), false);
    }

    /**
     * Returns a trigger that fires as soon as each of these has fired since its own last firing. A purge that comes with
     * a firing waits too. A trigger that sets a timer when sessions merge must fire anew.
     */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only copied.
    public static <T, W extends Window> CompositeTrigger<T, W> allOf(Trigger<? super T, ? super W>... triggers) {
        return new CompositeTrigger<T, W>(List.of(triggers), true);
    }

    @Override
    public TriggerResult onElement(T element, long timestamp, W window, TriggerContext ctx) throws Exception {
        TriggerResult[] answers = new TriggerResult[parts.size()];
        for (int i = 0; i < answers.length; i++) {
            answers[i] = parts.get(i).onElement(element, timestamp, window, new PartTriggerContext(ctx, i));
        }
        return combine(answers, ctx);
    }

    @Override
    public TriggerResult onEventTime(long time, W window, TriggerContext ctx) throws Exception {
        return onTimer(Timers.EVENT, time, window, ctx);
    }

    @Override
    public TriggerResult onProcessingTime(long time, W window, TriggerContext ctx) throws Exception {
        return onTimer(Timers.CLOCK, time, window, ctx);
    }

    private TriggerResult onTimer(Timers kind, long time, W window, TriggerContext ctx) throws Exception {
        long owners = PartTriggerContext.takeOwners(kind, time, ctx);
        TriggerResult[] answers = new TriggerResult[parts.size()];
        for (int i = 0; i < answers.length; i++) {
            if ((owners >> i & 1) == 0 && !ctx.isCleanupTimer()) {
                answers[i] = TriggerResult.CONTINUE;
            } else if (kind == Timers.EVENT) {
                answers[i] = parts.get(i).onEventTime(time, window, new PartTriggerContext(ctx, i));
            } else {
                answers[i] = parts.get(i).onProcessingTime(time, window, new PartTriggerContext(ctx, i));
            }
        }
        return combine(answers, ctx);
    }

    private TriggerResult combine(TriggerResult[] answers, TriggerContext ctx) throws Exception {
        long fired = 0;
        boolean purge = false;
        for (int i = 0; i < answers.length; i++) {
            if (answers[i].isFire()) {
                fired |= 1L << i | (answers[i].isPurge() ? PURGE : 0);
            } else {
                purge |= answers[i].isPurge();
            }
        }
        if (all && fired != 0) {
            ReducingState<Long> ready = ctx.getPartitionedState(READY);
            ready.add(fired);
            fired = Objects.requireNonNull(ready.get());
            if (Long.bitCount(fired & ~PURGE) == answers.length) {
                ready.clear();
            } else {
                fired = 0;
            }
        }
        if (fired == 0) {
            return purge ? TriggerResult.PURGE : TriggerResult.CONTINUE;
        }
        return purge || (fired & PURGE) != 0 ? TriggerResult.FIRE_AND_PURGE : TriggerResult.FIRE;
    }

    @Override
    public boolean canMerge() {
        return parts.stream().allMatch(Trigger::canMerge);
    }

    @Override
    public void onMerge(W window, OnMergeContext ctx) throws Exception {
        long waiting = 0;
        for (int i = 0; i < parts.size(); i++) {
            PartTriggerContext part = new PartTriggerContext(ctx, i);
            parts.get(i).onMerge(window, part);
            waiting |= part.hasSetTimer() ? 1L << i : 0;
        }
        ctx.mergePartitionedState(READY);
        ReducingState<Long> ready = ctx.getPartitionedState(READY);
        Long before = ready.get();
        if (before != null) {
            ready.clear();
            ready.add(before & ~waiting);
        }
    }

    @Override
    public void clear(W window, TriggerContext ctx) throws Exception {
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).clear(window, new PartTriggerContext(ctx, i));
        }
        PartTriggerContext.deleteTimers(ctx);
        ctx.getPartitionedState(READY).clear();
    }

    @Override
    public StoredId getStoredId() {
        return StoredId.of(all ? "mullion.allOf" : "mullion.anyOf")
                .with("parts", parts.stream().map(Trigger::getStoredId).toList());
    }

    @Override
    public String toString() {
        return (all ? "allOf" : "anyOf") + parts;
    }

    @Override
    public String describe() {
        return (all ? "fires when all have: (" : "fires when any does: (")
                + String.join("), (", parts.stream().map(Trigger::describe).toList()) + ")";
    }

    @Override
    public String describeWait(W window, TriggerContext ctx, ZoneId zone) throws Exception {
        long ready = Objects.requireNonNullElse(ctx.getPartitionedState(READY).get(), 0L);
        StringJoiner waits = new StringJoiner(all ? ") and (" : ") or (", "(", ")");
        for (int i = 0; i < parts.size(); i++) {
            if ((ready >> i & 1) == 0) {
                waits.add(waitOf(parts.get(i), window, new PartTriggerContext(ctx, i), zone));
            }
        }
        return waits.toString();
    }
}
