package io.mullion.conformance;

import java.util.ArrayList;
import java.util.List;

/**
 * One of the ways to write and run a scenario, all of which must give the same answers.
 *
 * @param general whether the planner is told to use the general algorithm
 * @param combinable whether a function whose result is free of order says so
 * @param countWindow whether the definition is spelt {@code countWindow(...)} rather than by its parts
 */
record Variant(boolean general, boolean combinable, boolean countWindow) {
    static final Variant GENERAL = new Variant(true, false, false);

    static List<Variant> allFor(Scenario scenario) {
        List<Variant> variants = new ArrayList<>();
        for (boolean general : upTo(true)) {
            for (boolean combinable : upTo(scenario.function().canCombine())) {
                for (boolean countWindow : upTo(scenario.countWindow() != null)) {
                    variants.add(new Variant(general, combinable, countWindow));
                }
            }
        }
        return variants;
    }

    private static List<Boolean> upTo(boolean highest) {
        return highest ? List.of(false, true) : List.of(false);
    }

    @Override
    public String toString() {
        return (general ? "general algorithm" : "planned algorithm")
                + (combinable ? ", combinable function" : "")
                + (countWindow ? ", spelt countWindow" : "");
    }
}
