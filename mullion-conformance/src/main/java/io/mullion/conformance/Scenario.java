package io.mullion.conformance;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * A window definition and a timeline, with the answer to each step.
 *
 * @param quietKeys extension: filling, flushing and expiry
 * @param exactOrder extension: a key's results must come in the order given, even where their timers tie
 */
record Scenario(
        @MayBeAbsent String id,
        AssignerSpec assigner,
        @MayBeAbsent TriggerSpec trigger,
        @MayBeAbsent EvictorSpec evictor,
        @MayBeAbsent @Nullable CountWindow countWindow,
        @MayBeAbsent long allowedLateness,
        @MayBeAbsent @Nullable QuietKeys quietKeys,
        boolean lateOutput,
        FunctionSpec function,
        @MayBeAbsent @Nullable Refusal refused,
        boolean exactOrder,
        List<Step> steps) {

    record CountWindow(long size, @MayBeAbsent @Nullable Long slide) {}

    Scenario {
        id = requireNonNullElse(id, "unnamed");
        trigger = requireNonNullElse(trigger, new TriggerSpec.Default());
        evictor = requireNonNullElse(evictor, new EvictorSpec.None());
        steps = List.copyOf(steps);
        if (refused != null && !steps.isEmpty()) {
            throw new IllegalArgumentException("a refused set-up cannot have steps");
        }
        if (steps.stream().limit(Math.max(0, steps.size() - 1)).anyMatch(step -> step.error() != null)) {
            throw new IllegalArgumentException("only the last step can have an error");
        }
    }

    int resultCount() {
        return steps.stream().mapToInt(step -> step.out().size()).sum();
    }

    Scenario withSteps(List<Step> newSteps) {
        return withOutcome(null, newSteps);
    }

    /** Adds a restore after about one step in so many. */
    Scenario withRestores(int oneIn, long seed) {
        Random random = new Random(seed);
        List<Step> more = new ArrayList<>();
        for (Step step : steps) {
            more.add(step);
            if (step.op() != Step.Op.FINISH && step.error() == null && random.nextInt(oneIn) == 0) {
                more.add(Step.restore());
            }
        }
        return withOutcome(refused, more);
    }

    Scenario refusedAs(Refusal refusal) {
        return withOutcome(refusal, List.of());
    }

    private Scenario withOutcome(@Nullable Refusal refusal, List<Step> newSteps) {
        return new Scenario(
                id,
                assigner,
                trigger,
                evictor,
                countWindow,
                allowedLateness,
                quietKeys,
                lateOutput,
                function,
                refusal,
                exactOrder,
                newSteps);
    }
}
