package io.mullion.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Holds an engine against a reference. A disagreement is cut down to the steps that cause it, and reported as a line
 * that {@code scripts/conformance} can replay.
 *
 * @param reference gives a scenario its answers
 * @param check describes how the engine departs from a scenario's answers, if it does
 */
record DifferentialCheck(UnaryOperator<Scenario> reference, Function<Scenario, Optional<String>> check) {
    /** Caps the steps played while cutting down, so that a large scenario is still reported promptly. */
    private static final long STEP_BUDGET = 100_000;

    /** Returns the scenario with the answers that both gave. */
    Scenario assertAgreement(Scenario questions) {
        Scenario answered = reference.apply(questions);
        Optional<String> failure = check.apply(answered);
        if (failure.isPresent()) {
            Scenario smallest = cutDown(answered);
            throw new AssertionError(
                    questions.id() + " " + check.apply(smallest).orElse(failure.get())
                            + "\nTo replay it, give scripts/conformance a file with this line:\n"
                            + ScenarioFormat.toLine(smallest));
        }
        return answered;
    }

    private Scenario cutDown(Scenario failing) {
        Scenario smallest = failing;
        long played = 0;
        for (int width = smallest.steps().size() / 2; width > 0; width /= 2) {
            for (int end = smallest.steps().size(); end >= width && played < STEP_BUDGET; end -= width) {
                List<Step> fewer = new ArrayList<>(smallest.steps());
                fewer.subList(Math.min(end - width, fewer.size()), Math.min(end, fewer.size()))
                        .clear();
                Scenario candidate = reference.apply(smallest.withSteps(fewer));
                played += fewer.size();
                if (check.apply(candidate).isPresent()) {
                    smallest = candidate;
                }
            }
        }
        return smallest;
    }
}
