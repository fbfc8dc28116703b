package io.mullion.internal.plan;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.SessionWindowAssigner;
import io.mullion.assigners.WindowAssigner;
import io.mullion.evictors.CountEvictor;
import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimeEvictor;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.WindowEndTrigger;
import org.jspecify.annotations.Nullable;

/** Chooses the fastest strategy that gives the results of the general algorithm. */
public final class Planner {
    private Planner() {}

    /** Chooses for a user who asks for the general algorithm, which can run all but batches and trailing windows. */
    public static Plan general(Definition<?, ?, ?, ?, ?> definition) {
        Plan usual = plan(definition);
        return usual.strategy() == Strategy.BATCH || usual.strategy() == Strategy.TRAILING
                ? usual
                : new Plan(Strategy.GENERAL, "the job's options ask for it");
    }

    /** Chooses for a definition with a listener. A queue would not know which elements it evicts. */
    public static Plan listened(Definition<?, ?, ?, ?, ?> definition) {
        Plan usual = plan(definition);
        if (!usual.strategy().isQueue()) {
            return usual;
        }
        return new Plan(
                usual.strategy().isGeneral() ? Strategy.GENERAL : Strategy.COUNTED,
                "a listener is told of each evicted element; without one, a queue would reuse partial results");
    }

    /** Chooses for one definition. */
    public static <T> Plan plan(Definition<T, ?, ?, ?, ?> definition) {
        Windowing<T, ?> windowing = definition.windowing();
        WindowAssigner<?, ?> assigner = windowing.assigner();
        String obstacle = definition.reduction().whyNotCombinable(windowing.elementType());
        if (assigner instanceof GlobalWindows) {
            return global(windowing, obstacle);
        }
        if (assigner instanceof TrailingAssigner) {
            return new Plan(
                    Strategy.TRAILING,
                    obstacle == null
                            ? "the function is combinable, so each result reuses partial ones"
                            : "each result goes through all the elements of its windows: " + obstacle);
        }
        if (assigner instanceof BatchWindows) {
            return new Plan(Strategy.BATCH, "an element can close a batch before it is added");
        }
        if (!(assigner instanceof AlignedWindowAssigner || assigner instanceof SessionWindowAssigner)) {
            return new Plan(Strategy.GENERAL, "faster algorithms need an AlignedWindowAssigner or built-in sessions");
        }
        String fastTrigger = triggerNeeded(windowing);
        if (fastTrigger != null) {
            return new Plan(
                    Strategy.GENERAL,
                    "faster algorithms need " + fastTrigger + "; this definition uses " + windowing.trigger());
        }
        if (windowing.evictor() != null) {
            return new Plan(
                    Strategy.GENERAL, "faster algorithms need no evictor; this definition uses " + windowing.evictor());
        }
        if (!(assigner instanceof AlignedWindowAssigner aligned)) {
            return new Plan(Strategy.SESSION, "sessions that fire at their end need no timer of their own");
        }
        if (!aligned.isOverlapping()) {
            return new Plan(Strategy.TUMBLING, "the windows do not overlap, so each is one slice");
        }
        if (definition.reduction() instanceof Reduction.None) {
            return new Plan(Strategy.SLIDING_BUFFERS, "overlapping windows share slices of buffered elements");
        }
        return obstacle == null
                ? new Plan(Strategy.TWO_STACKS, "the function is combinable, so overlapping windows share slices")
                : new Plan(Strategy.PER_WINDOW, "each window needs its own accumulator: " + obstacle);
    }

    /** Returns the nearest trigger that aligned windows or sessions are fast with, or null if they have one. */
    private static @Nullable String triggerNeeded(Windowing<?, ?> windowing) {
        WindowAssigner<?, ?> assigner = windowing.assigner();
        boolean aligned = assigner instanceof AlignedWindowAssigner;
        if (!(windowing.trigger() instanceof WindowEndTrigger end)) {
            return windowing
                            .trigger()
                            .getClass()
                            .equals(assigner.getDefaultTrigger().getClass())
                    ? null
                    : "the default trigger"
                            + (aligned ? ", or WindowEndTrigger with early firings at an interval" : "");
        }
        boolean byCount = end.getEarlyCount().isPresent();
        if (!aligned && (byCount || withEarlyInterval(end) != null)) {
            return "sessions without early firings";
        }
        if (byCount) {
            return "early firings at an interval, as from withEarlyFirings(Duration), and not by count";
        }
        boolean firesLate = assigner.isEventTime() && windowing.allowedLateness() > 0;
        return firesLate && end.getLateCount() > 1
                ? "a late firing for each element, as without withLateFirings"
                : null;
    }

    /** Returns the trigger if it is a {@link WindowEndTrigger} that fires early at an interval, or else null. */
    public static @Nullable WindowEndTrigger withEarlyInterval(Trigger<?, ?> trigger) {
        return trigger instanceof WindowEndTrigger end && end.getEarlyInterval().isPresent() ? end : null;
    }

    /** Returns why a strategy that suited the same assigner, trigger and evictor cannot run this function, or null. */
    static <T> @Nullable String whyNot(Strategy strategy, Definition<T, ?, ?, ?, ?> definition) {
        boolean shares = strategy == Strategy.TWO_STACKS || strategy.isQueue();
        return shares
                ? definition.reduction().whyNotCombinable(definition.windowing().elementType())
                : null;
    }

    private static Plan global(Windowing<?, ?> windowing, @Nullable String obstacle) {
        boolean counted = countTrigger(windowing.trigger()) != null;
        Strategy plain = counted ? Strategy.COUNTED : Strategy.GENERAL;
        Evictor<?, ?> evictor = windowing.evictor();
        if (evictor == null) {
            return new Plan(
                    plain,
                    counted
                            ? "a count trigger on the global window needs only a counter"
                            : "the counted algorithm needs a count trigger; this definition uses "
                                    + windowing.trigger());
        }
        boolean keepsSome = (evictor instanceof CountEvictor<?> count && count.getMaxCount() > 0)
                || (evictor instanceof TimeEvictor<?> time && time.getWindowSize() > 0);
        if (!keepsSome) {
            return new Plan(
                    plain, "a queue needs a count or time evictor that keeps something; this one is " + evictor);
        }
        return obstacle == null
                ? new Plan(
                        counted ? Strategy.COUNTED_QUEUE : Strategy.GENERAL_QUEUE,
                        "the function is combinable, so a firing reuses partial results")
                : new Plan(plain, "each firing goes through all the elements: " + obstacle);
    }

    /** Returns the trigger if it is a count trigger, or the count trigger that it makes purge, or else null. */
    static @Nullable CountTrigger<?> countTrigger(Trigger<?, ?> trigger) {
        Trigger<?, ?> inner = trigger instanceof PurgingTrigger<?, ?> purging ? purging.getNestedTrigger() : trigger;
        return inner instanceof CountTrigger<?> count ? count : null;
    }
}
