package io.mullion.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Makes random scenarios of the kinds that Flink can answer, but that {@link AnyScenario} never makes. */
enum RareScenario {
    /** A window that can be written both as {@code countWindow(...)} and by its parts. */
    COUNT_WINDOW,

    /** Windows that end just before {@code Long.MAX_VALUE}, so that adding the allowed lateness often overflows. */
    END_OF_TIME;

    Scenario scenario(long seed) {
        Dice dice = new Dice(seed);
        String id = this + "-seed-" + seed;
        return this == COUNT_WINDOW ? countWindow(id, dice) : endOfTime(id, dice);
    }

    private static Scenario countWindow(String id, Dice dice) {
        long size = dice.between(1, 8);
        Long slide = dice.flip() ? null : dice.between(1, 10);
        return new Scenario(
                id,
                new AssignerSpec.Global(false),
                slide == null ? new TriggerSpec.Purging(new TriggerSpec.Count(size)) : new TriggerSpec.Count(slide),
                slide == null ? new EvictorSpec.None() : new EvictorSpec.Count(size, false),
                new Scenario.CountWindow(size, slide),
                0,
                null,
                dice.flip(),
                function(dice, false),
                null,
                false,
                new RandomSteps(dice, size)
                        .withoutTimestamps(dice.oneOf(0, 100))
                        .drifting(100));
    }

    private static Scenario endOfTime(String id, Dice dice) {
        long scale = dice.between(1, 14);
        AssignerSpec assigner = switch (dice.below(3)) {
            case 0 -> RandomParts.sliding(dice, Domain.EVENT, scale, dice.between(1, scale));
            case 1 -> new AssignerSpec.Tumbling(Domain.EVENT, scale, dice.between(1 - scale, scale - 1), false);
            default -> new AssignerSpec.Session(Domain.EVENT, scale);
        };
        // Flink fails to merge sessions whose cleanup time overflows. QuirksTest has Mullion's answer for that case.
        long lateness = assigner.merges()
                ? dice.between(0, scale)
                : dice.oneOf(0L, scale, 4 * scale, 20 * scale, Long.MAX_VALUE);
        List<Step> steps = new RandomSteps(dice, scale).leaps(false, false).drifting(20 + dice.below(40));
        return new Scenario(
                id,
                assigner,
                new TriggerSpec.Default(),
                new EvictorSpec.None(),
                null,
                lateness,
                null,
                dice.flip(),
                function(dice, assigner.merges()),
                null,
                false,
                endingAt(Long.MAX_VALUE - 2 * scale - dice.between(0, 2), steps));
    }

    private static FunctionSpec function(Dice dice, boolean merges) {
        return RandomParts.function(
                dice,
                function -> !RandomParts.spendsAccumulator(function)
                        && function.aggregate() != FunctionSpec.Aggregate.ODD_SUM
                        && !(merges && function.counts(FunctionSpec.Counter.WINDOW)));
    }

    /** Moves the steps in event time so that the latest lies at the given time, and adds the final watermark. */
    private static List<Step> endingAt(long end, List<Step> steps) {
        List<Step> timed =
                steps.stream().filter(step -> step.op() != Step.Op.CLOCK).toList();
        long latest = timed.stream().mapToLong(RareScenario::timeOf).max().orElseThrow();
        List<Step> moved = new ArrayList<>();
        for (Step step : timed) {
            long time = end - (latest - timeOf(step));
            moved.add(
                    step.op() == Step.Op.ELEMENT ? Step.element(step.key(), step.value(), time) : Step.watermark(time));
        }
        moved.add(Step.watermark(Long.MAX_VALUE));
        return moved;
    }

    private static long timeOf(Step step) {
        return Objects.requireNonNullElseGet(step.ts(), step::target);
    }
}
