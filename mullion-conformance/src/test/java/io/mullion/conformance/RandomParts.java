package io.mullion.conformance;

import io.mullion.conformance.FunctionSpec.Aggregate;
import io.mullion.conformance.FunctionSpec.Counter;
import io.mullion.conformance.FunctionSpec.Kind;
import io.mullion.conformance.FunctionSpec.Reduce;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Random pieces of a definition that more than one kind of scenario needs. */
final class RandomParts {
    private RandomParts() {}

    static Domain time(Dice dice) {
        return dice.percent(70) ? Domain.EVENT : Domain.PROCESSING;
    }

    static AssignerSpec tumbling(Dice dice, Domain time, long size) {
        return new AssignerSpec.Tumbling(time, size, offset(dice, size), dice.percent(20));
    }

    static AssignerSpec sliding(Dice dice, Domain time, long size, long slide) {
        return new AssignerSpec.Sliding(time, size, slide, offset(dice, slide));
    }

    private static long offset(Dice dice, long period) {
        return dice.flip() ? 0 : dice.between(1 - period, period - 1);
    }

    static long lateness(Dice dice, long scale) {
        return dice.between(0, dice.oneOf(0L, 0L, 2L, scale, 5 * scale));
    }

    /** Any function that the test allows. */
    static FunctionSpec function(Dice dice, Predicate<FunctionSpec> allowed) {
        while (true) {
            int choice = dice.below(10);
            Reduce reduce = choice < 2 ? dice.oneOf(Reduce.values()) : null;
            Aggregate aggregate = choice >= 4 ? dice.oneOf(Aggregate.values()) : null;
            Kind kind = reduce == null && aggregate == null
                    ? dice.oneOf(Kind.APPLY, Kind.PROCESS)
                    : dice.oneOf(Kind.values());
            boolean lists = reduce == null && (aggregate == null || aggregate == Aggregate.COLLECT);
            var function = new FunctionSpec(
                    reduce, aggregate, kind, lists && dice.flip(), kind == Kind.PROCESS ? counters(dice) : null);
            if (allowed.test(function)) {
                return function;
            }
        }
    }

    private static List<Counter> counters(Dice dice) {
        List<Counter> counters = new ArrayList<>(List.of(Counter.values()));
        counters.removeIf(counter -> dice.flip());
        return dice.percent(20) ? null : counters;
    }

    /** Whether the function gives away its accumulator, which is sound only where that is never used again. */
    static boolean spendsAccumulator(FunctionSpec function) {
        return function.aggregate() == Aggregate.HAND_OUT || function.aggregate() == Aggregate.WRECK;
    }

    /** Whether the function has no value for a window that an evictor has emptied. */
    static boolean needsAnElement(FunctionSpec function) {
        return function.reduce() != null
                || function.aggregate() == Aggregate.BUILT_IN_MIN
                || function.aggregate() == Aggregate.BUILT_IN_MAX;
    }
}
