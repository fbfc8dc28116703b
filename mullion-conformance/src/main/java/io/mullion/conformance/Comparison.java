package io.mullion.conformance;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether two sets of answers to the same scenario agree.
 *
 * <p>Order between keys is free. Within a key, order is free only among neighbours that are expected from timers of
 * the same time, or from the same element.
 */
final class Comparison {
    private Comparison() {}

    /** Describes the first place where the answers differ, or is empty if they agree. */
    static Optional<String> firstDifference(Scenario expected, Scenario actual) {
        if (expected.refused() != actual.refused()) {
            return Optional.of("set-up: " + contrast("refusal", expected.refused(), actual.refused()));
        }
        for (int i = 0; i < expected.steps().size(); i++) {
            Step step = expected.steps().get(i);
            Optional<String> difference = difference(step, actual.steps().get(i), expected.exactOrder());
            if (difference.isPresent()) {
                return Optional.of("step " + (i + 1) + " (" + step.action() + "): " + difference.get());
            }
        }
        return Optional.empty();
    }

    /** Plays the actual answers, and describes their first difference from the expected ones, or their crash. */
    static Optional<String> firstDifference(Scenario expected, Supplier<Scenario> actual) {
        try {
            return firstDifference(expected, actual.get());
        } catch (Player.Crash crash) {
            return Optional.of(String.valueOf(crash.getMessage()));
        }
    }

    private static Optional<String> difference(Step expected, Step actual, boolean exactOrder) {
        if (expected.error() != actual.error()) {
            return Optional.of(contrast("error", expected.error(), actual.error()));
        }
        if (expected.error() != null) {
            return Optional.empty();
        }
        if (!expected.late().equals(actual.late())) {
            return Optional.of(contrast("late elements", expected.late(), actual.late()));
        }
        Optional<String> inResults = differenceInResults(expected.out(), actual.out(), exactOrder);
        if (inResults.isPresent()) {
            return inResults;
        }
        return expected.stats() == null || expected.stats().equals(actual.stats())
                ? Optional.empty()
                : Optional.of(contrast("counts", expected.stats(), actual.stats()));
    }

    private static Optional<String> differenceInResults(
            List<FiringResult> expected, List<FiringResult> actual, boolean exactOrder) {
        // Most steps agree to the letter, and describing their results would take longer than playing them.
        if (expected.equals(actual)) {
            return Optional.empty();
        }
        Map<String, List<FiringResult>> expectedByKey = expected.stream().collect(groupingBy(FiringResult::key));
        Map<String, List<FiringResult>> actualByKey = actual.stream().collect(groupingBy(FiringResult::key));
        SortedSet<String> keys = new TreeSet<>(expectedByKey.keySet());
        keys.addAll(actualByKey.keySet());
        for (String key : keys) {
            List<FiringResult> wanted = expectedByKey.getOrDefault(key, List.of());
            boolean timed = wanted.stream().anyMatch(result -> result.timing() != null);
            List<String> wantedTexts = describe(wanted, timed);
            List<String> actualTexts = describe(actualByKey.getOrDefault(key, List.of()), timed);
            if (!wantedTexts.equals(actualTexts) && (exactOrder || !sameRuns(wanted, wantedTexts, actualTexts))) {
                return Optional.of(contrast("results of key " + key, wantedTexts, actualTexts));
            }
        }
        return Optional.empty();
    }

    private static boolean sameRuns(List<FiringResult> expected, List<String> expectedTexts, List<String> actualTexts) {
        if (expectedTexts.size() != actualTexts.size()) {
            return false;
        }
        int start = 0;
        for (int end = 1; end <= expected.size(); end++) {
            if (end == expected.size()
                    || !Objects.equals(
                            expected.get(end).timer(), expected.get(start).timer())) {
                if (!sorted(expectedTexts.subList(start, end)).equals(sorted(actualTexts.subList(start, end)))) {
                    return false;
                }
                start = end;
            }
        }
        return true;
    }

    private static List<String> sorted(List<String> texts) {
        return texts.stream().sorted().toList();
    }

    private static List<String> describe(List<FiringResult> results, boolean withTiming) {
        return results.stream().map(result -> result.describe(withTiming)).toList();
    }

    private static String contrast(String what, @Nullable Object expected, @Nullable Object actual) {
        return "wrong " + what
                + "\n    expected: " + Objects.toString(expected, "none")
                + "\n    actual:   " + Objects.toString(actual, "none");
    }
}
