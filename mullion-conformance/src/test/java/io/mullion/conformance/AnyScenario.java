package io.mullion.conformance;

import io.mullion.conformance.FunctionSpec.Aggregate;
import io.mullion.conformance.FunctionSpec.Counter;

/** Makes a random scenario from every part that Flink has too, without the set-ups on which Flink hangs or errs. */
final class AnyScenario {
    private final Dice dice;
    private final long scale;
    private final AssignerSpec assigner;
    private final boolean global;
    private boolean ticks;
    private boolean readsTimestamps;

    private AnyScenario(long seed) {
        dice = new Dice(seed);
        scale = dice.between(1, 14);
        assigner = assigner();
        global = assigner instanceof AssignerSpec.Global;
    }

    static Scenario of(long seed) {
        return new AnyScenario(seed).scenario("seed-" + seed);
    }

    private Scenario scenario(String id) {
        TriggerSpec trigger = dice.percent(25) ? new TriggerSpec.Default() : trigger(2);
        boolean evicts = dice.percent(35);
        FunctionSpec function = RandomParts.function(dice, candidate -> allows(candidate, evicts));
        EvictorSpec evictor = evicts ? evictor(RandomParts.needsAnElement(function) ? 1 : 0) : new EvictorSpec.None();
        long lateness = dice.percent(1) ? -1 : RandomParts.lateness(dice, scale);

        RandomSteps timeline = new RandomSteps(dice, scale).leaps(!(ticks && global), !ticks);
        if (assigner instanceof AssignerSpec.DynamicSession) {
            timeline.values(dice.percent(5) ? 0 : 1, scale + 3);
        }
        if (assigner.time() == Domain.PROCESSING && !readsTimestamps && dice.percent(25)) {
            timeline.withoutTimestamps(100);
        } else if (assigner instanceof AssignerSpec.Sliding || assigner instanceof AssignerSpec.Tumbling) {
            timeline.withoutTimestamps(assigner.time() == Domain.EVENT && dice.percent(5) ? 3 : 0);
        }
        var steps = timeline.drifting(20 + dice.below(80));
        return new Scenario(
                id, assigner, trigger, evictor, null, lateness, null, dice.percent(70), function, null, false, steps);
    }

    private AssignerSpec assigner() {
        Domain time = RandomParts.time(dice);
        return switch (dice.below(11)) {
            case 0, 1 -> RandomParts.tumbling(dice, time, scale);
            case 2, 3, 4 -> RandomParts.sliding(dice, time, scale, dice.between(1, scale + 3));
            case 5, 6 -> new AssignerSpec.Session(time, scale);
            case 7 -> new AssignerSpec.DynamicSession(time);
            case 8 -> new AssignerSpec.Global(dice.percent(30));
            case 9 -> new AssignerSpec.Nested(time, scale);
            default -> new AssignerSpec.BlockSession(time, scale);
        };
    }

    private TriggerSpec trigger(int depth) {
        // Now and then a trigger that cannot merge is put on sessions, to see it refused.
        boolean mustMerge = assigner.merges() && dice.percent(95);
        int choice = dice.below(depth > 0 ? 13 : 9);
        ticks |= choice == 4 || choice == 5;
        readsTimestamps |= choice == 4 || choice == 7;
        return switch (choice) {
            case 0 -> new TriggerSpec.Default();
            case 1 -> global ? trigger(depth) : new TriggerSpec.EventTime();
            case 2 -> global ? trigger(depth) : new TriggerSpec.ProcessingTime();
            case 3 -> new TriggerSpec.Count(dice.between(1, 5));
            case 4 -> new TriggerSpec.ContinuousEventTime(dice.between(1, scale + 2));
            case 5 -> new TriggerSpec.ContinuousProcessingTime(dice.between(1, scale + 2));
            case 6 -> new TriggerSpec.Budget(dice.between(5, 50));
            case 7 -> new TriggerSpec.Alarm(dice.between(0, 2 * scale));
            case 8 ->
                mustMerge ? trigger(depth) : new TriggerSpec.Delta(dice.between(0, 12), dice.oneOf(Distance.values()));
            case 9, 10 ->
                mustMerge
                        ? trigger(depth)
                        : new TriggerSpec.ProcessingTimeout(
                                trigger(depth - 1), dice.between(1, scale + 2), dice.flip(), dice.flip());
            default -> new TriggerSpec.Purging(trigger(depth - 1));
        };
    }

    private EvictorSpec evictor(long least) {
        return switch (dice.below(4)) {
            case 0 -> new EvictorSpec.Count(dice.between(least, 5), dice.flip());
            case 1 -> new EvictorSpec.Time(dice.between(least, scale + 2), dice.flip());
            case 2 -> new EvictorSpec.Delta(dice.between(least, 12), dice.oneOf(Distance.values()), dice.flip());
            default -> new EvictorSpec.Sieve(dice.between(1, 4));
        };
    }

    private boolean allows(FunctionSpec function, boolean evicts) {
        // Window state on sessions ends in an error at the first firing, so a few of those are enough.
        if (assigner.merges() && function.counts(Counter.WINDOW) && dice.percent(90)) {
            return false;
        }
        return evicts ? function.aggregate() != Aggregate.ODD_SUM : !RandomParts.spendsAccumulator(function);
    }
}
