package io.mullion.conformance;

import io.mullion.conformance.FunctionSpec.Aggregate;
import io.mullion.conformance.FunctionSpec.Counter;

/** Each fast algorithm and variant, with a maker of random scenarios for which the planner must choose it. */
enum FastPath {
    TUMBLING("aligned", "tumbling"),
    SLICES("aligned", "slices"),
    BUFFER_SLICES("aligned", "buffered slices"),
    ACCUMULATOR_PER_WINDOW("aligned", "per-window"),
    SESSION("session", "per-window"),
    COUNTED("counted", "per-window"),
    QUEUE_ON_COUNTED("counted", "queue"),
    QUEUE_ON_GENERAL("general", "queue"),
    EARLY_TUMBLING("aligned", "tumbling"),
    EARLY_SLICES("aligned", "slices"),
    EARLY_BUFFER_SLICES("aligned", "buffered slices"),
    EARLY_ACCUMULATOR_PER_WINDOW("aligned", "per-window");

    final String algorithm;
    final String layout;

    FastPath(String algorithm, String layout) {
        this.algorithm = algorithm;
        this.layout = layout;
    }

    /** A crowded scenario has one key with far more windows, slices or elements than fit in a page. */
    Scenario scenario(long seed, boolean crowded) {
        Dice dice = new Dice(seed + name().hashCode());
        // Crowded scenarios have many short windows, or windows of many slices.
        boolean wide = crowded && dice.flip();
        long scale = wide ? dice.between(300, 700) : dice.between(1, dice.oneOf(6L, 20L));
        AssignerSpec assigner = assigner(dice, scale, crowded);
        long span = spanOfCrowd(dice, assigner, scale);
        long lateness = !crowded && dice.percent(3)
                ? Long.MAX_VALUE
                : RandomParts.lateness(dice, crowded && dice.flip() ? span / 5 : scale);
        TriggerSpec trigger = firesEarly() ? early(dice, scale, wide) : trigger(dice, scale, wide);
        boolean firesLate = lateness > 0 && assigner.time() == Domain.EVENT;
        QuietKeys quiet = firesEarly() && !crowded && dice.flip() ? quietKeys(dice, assigner, scale) : null;
        EvictorSpec evictor = evictor(dice, scale);

        boolean spent = queues()
                || trigger instanceof TriggerSpec.Purging
                || (trigger instanceof TriggerSpec.Default && !firesLate);
        FunctionSpec function = RandomParts.function(
                dice,
                candidate -> (spent || !RandomParts.spendsAccumulator(candidate))
                        && !(wide && candidate.aggregate() == Aggregate.COLLECT)
                        && !(quiet != null && quiet.fill() && RandomParts.needsAnElement(candidate))
                        && takes(candidate, assigner, evictor));

        RandomSteps timeline = new RandomSteps(dice, scale);
        if (assigner instanceof AssignerSpec.DynamicSession) {
            timeline.values(1, 2 * scale);
        } else if (assigner instanceof AssignerSpec.Global) {
            timeline.withoutTimestamps(dice.oneOf(0, 0, 0, 10, 50, 100));
        }
        if (quiet != null && quiet.fill()) {
            timeline.leaps(false, false);
        }
        var steps = crowded
                ? timeline.crowded(wide ? 900 : 3000, span, assigner.time(), lateness)
                : timeline.drifting(20 + dice.below(200));
        if (quiet != null) {
            // Without the last moves of time, windows are still open at the end.
            steps.subList(steps.size() - 2, steps.size()).clear();
        }
        steps.add(Step.finish());
        if (trigger instanceof TriggerSpec.Default && seed % 3 == 1) {
            // A count of late elements stands in the way only where there can be any.
            trigger = new TriggerSpec.WindowEnd(0, 0, false, firesLate ? 1 : dice.between(1, 3));
        }
        String id = this + (crowded ? "-crowded" : "") + "-seed-" + seed;
        return new Scenario(
                id, assigner, trigger, evictor, null, lateness, quiet, dice.percent(70), function, null, true, steps);
    }

    /** How the scenario must be written to take this path. */
    Variant variant(Scenario scenario) {
        return new Variant(
                false,
                withoutEarlyFirings() != ACCUMULATOR_PER_WINDOW
                        && scenario.function().canCombine(),
                false);
    }

    boolean firesEarly() {
        return withoutEarlyFirings() != this;
    }

    private FastPath withoutEarlyFirings() {
        return switch (this) {
            case EARLY_TUMBLING -> TUMBLING;
            case EARLY_SLICES -> SLICES;
            case EARLY_BUFFER_SLICES -> BUFFER_SLICES;
            case EARLY_ACCUMULATOR_PER_WINDOW -> ACCUMULATOR_PER_WINDOW;
            default -> this;
        };
    }

    /** Each tick of a wide scenario fires hundreds of windows, so it has few. */
    private static TriggerSpec early(Dice dice, long scale, boolean wide) {
        long interval = wide ? dice.between(scale / 8, scale) : dice.between(1, dice.oneOf(2L, scale, 2 * scale));
        return new TriggerSpec.WindowEnd(0, interval, dice.percent(35), 0);
    }

    private static QuietKeys quietKeys(Dice dice, AssignerSpec assigner, long scale) {
        boolean fill = dice.flip();
        return new QuietKeys(
                fill,
                dice.percent(70),
                dice.flip() ? dice.between(1, 4 * scale) : 0,
                fill ? assigner.time() == Domain.PROCESSING : dice.flip());
    }

    private boolean queues() {
        return this == QUEUE_ON_COUNTED || this == QUEUE_ON_GENERAL;
    }

    private AssignerSpec assigner(Dice dice, long scale, boolean crowded) {
        Domain time = RandomParts.time(dice);
        return switch (this) {
            case TUMBLING, EARLY_TUMBLING ->
                dice.percent(70)
                        ? RandomParts.tumbling(dice, time, scale)
                        : RandomParts.sliding(dice, time, scale, dice.between(scale, 2 * scale));
            case SLICES, BUFFER_SLICES, ACCUMULATOR_PER_WINDOW -> {
                long slide = dice.between(1, crowded ? 3 : dice.oneOf(3L, scale));
                yield RandomParts.sliding(dice, time, Math.max(scale, slide + 1), slide);
            }
            case EARLY_SLICES, EARLY_BUFFER_SLICES, EARLY_ACCUMULATOR_PER_WINDOW ->
                !crowded && dice.percent(25)
                        ? new AssignerSpec.Cumulative(
                                time, 2 * scale, dice.between(1, scale), dice.between(-scale, scale))
                        : withoutEarlyFirings().assigner(dice, scale, crowded);
            case SESSION -> dice.flip() ? new AssignerSpec.Session(time, scale) : new AssignerSpec.DynamicSession(time);
            case COUNTED, QUEUE_ON_COUNTED, QUEUE_ON_GENERAL -> new AssignerSpec.Global(false);
        };
    }

    private long spanOfCrowd(Dice dice, AssignerSpec assigner, long scale) {
        if (queues() || this == COUNTED) {
            return scale * dice.between(1, 6);
        }
        if (assigner instanceof AssignerSpec.Sliding sliding) {
            return sliding.slide() * dice.between(800, 3000);
        }
        return scale * dice.between(1000, 6000);
    }

    private TriggerSpec trigger(Dice dice, long scale, boolean wide) {
        TriggerSpec trigger = switch (this) {
            case COUNTED, QUEUE_ON_COUNTED -> new TriggerSpec.Count(dice.between(1, wide ? dice.oneOf(20L, scale) : 6));
            case QUEUE_ON_GENERAL ->
                dice.oneOf(
                        new TriggerSpec.Budget(dice.between(5, 10 * scale + 5)),
                        new TriggerSpec.Alarm(dice.between(0, scale)),
                        new TriggerSpec.Delta(dice.between(0, 20), Distance.RISE),
                        new TriggerSpec.Delta(dice.between(10, 20), Distance.ABS),
                        new TriggerSpec.ProcessingTimeout(
                                new TriggerSpec.Count(dice.between(1, scale)),
                                dice.between(1, scale),
                                dice.flip(),
                                dice.flip()));
            default -> new TriggerSpec.Default();
        };
        return trigger instanceof TriggerSpec.Count && dice.percent(30) ? new TriggerSpec.Purging(trigger) : trigger;
    }

    private EvictorSpec evictor(Dice dice, long scale) {
        if (queues()) {
            long size = dice.between(1, 2 * scale);
            return dice.flip() ? new EvictorSpec.Count(size, dice.flip()) : new EvictorSpec.Time(size, dice.flip());
        }
        if (this != COUNTED) {
            return new EvictorSpec.None();
        }
        return dice.oneOf(
                new EvictorSpec.None(),
                new EvictorSpec.None(),
                new EvictorSpec.Count(scale - 1, dice.flip()),
                new EvictorSpec.Time(scale - 1, dice.flip()),
                new EvictorSpec.Delta(dice.between(1, 20), Distance.ABS, dice.flip()),
                new EvictorSpec.Sieve(3));
    }

    private boolean takes(FunctionSpec function, AssignerSpec assigner, EvictorSpec evictor) {
        if (assigner.merges() && (function.counts(Counter.WINDOW) || function.aggregate() == Aggregate.HASH)) {
            return false;
        }
        boolean mayEmpty = (evictor instanceof EvictorSpec.Count c && c.count() == 0)
                || (evictor instanceof EvictorSpec.Time t && t.size() == 0);
        if (mayEmpty && function.reduce() == null && RandomParts.needsAnElement(function)) {
            return false;
        }
        return switch (this) {
            case TUMBLING, EARLY_TUMBLING, SESSION -> true;
            case SLICES, EARLY_SLICES, QUEUE_ON_COUNTED, QUEUE_ON_GENERAL -> function.canCombine();
            case BUFFER_SLICES, EARLY_BUFFER_SLICES -> function.buffersElements();
            case ACCUMULATOR_PER_WINDOW, EARLY_ACCUMULATOR_PER_WINDOW -> !function.buffersElements();
            case COUNTED ->
                mayEmpty
                        || !function.canCombine()
                        || !(evictor instanceof EvictorSpec.Count || evictor instanceof EvictorSpec.Time);
        };
    }
}
