package io.mullion.conformance;

import io.mullion.aggregates.Aggregates;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The aggregate functions that scenarios name, as a user would write them.
 *
 * <p>An accumulator is the list of values for {@code collect}, and otherwise the folded value and a count. Both
 * {@code add} and {@code merge} change the latter in place, so an engine that shares one by mistake goes wrong.
 */
sealed class Aggregator implements AggregateFunction<Element, long[], Object> {
    private final FunctionSpec.Aggregate kind;
    private final boolean sorted;

    Aggregator(FunctionSpec.Aggregate kind, boolean sorted) {
        this.kind = kind;
        this.sorted = sorted;
    }

    /** Returns the function. If it is to be combinable, that is the built-in aggregate where there is one. */
    static AggregateFunction<? super Element, ?, ?> of(
            FunctionSpec.Aggregate kind, boolean sorted, boolean combinable) {
        return combinable ? combinable(kind, sorted) : new Aggregator(kind, sorted);
    }

    private static AggregateFunction<? super Element, ?, ?> combinable(FunctionSpec.Aggregate kind, boolean sorted) {
        return switch (kind) {
            case BUILT_IN_COUNT -> Aggregates.count();
            case BUILT_IN_SUM -> Aggregates.sumLong(Element::value);
            case BUILT_IN_MIN -> Aggregates.minLong(Element::value);
            case BUILT_IN_MAX -> Aggregates.maxLong(Element::value);
            case BUILT_IN_FOUR_WORDS ->
                Aggregates.<Element, Double, Long, Long>combine(
                        Aggregates.average(Element::value),
                        Aggregates.count(),
                        (mean, count) -> count == 0 ? 0 : Math.round(mean * count) + 1000 * count);
            case BUILT_IN_FIVE_WORDS ->
                Aggregates.<Element, Long, Double, Long, Long>combine(
                        Aggregates.count(),
                        Aggregates.average(element -> 1000),
                        Aggregates.sumLong(Element::value),
                        (count, mean, sum) -> count == 0 ? sum : sum + Math.round(mean) * count);
            default -> new Marked(kind, sorted);
        };
    }

    @Override
    public long[] createAccumulator() {
        return new long[kind == FunctionSpec.Aggregate.COLLECT ? 0 : 2];
    }

    @Override
    public long[] add(Element element, long[] accumulator) {
        return kind == FunctionSpec.Aggregate.COLLECT
                ? concat(accumulator, element.value())
                : fold(accumulator, element.value(), 1);
    }

    @Override
    public long[] merge(long[] a, long[] b) {
        return switch (kind) {
            case COLLECT -> concat(a, b);
            case HASH -> throw new AssertionError("merge was called on a function that only stubs it");
            default -> b[1] == 0 ? a : fold(a, b[0], b[1]);
        };
    }

    @Override
    public @Nullable Object getResult(long[] accumulator) {
        return switch (kind) {
            case COLLECT -> ResultTexts.ofList(LongStream.of(accumulator), sorted);
            case COUNT, BUILT_IN_COUNT -> accumulator[1];
            case HASH, BUILT_IN_SUM -> accumulator[0];
            case BUILT_IN_MIN, BUILT_IN_MAX -> accumulator[1] == 0 ? null : accumulator[0];
            case BUILT_IN_FOUR_WORDS, BUILT_IN_FIVE_WORDS -> accumulator[0] + 1000 * accumulator[1];
            case ODD_SUM -> accumulator[0] % 2 == 0 ? null : accumulator[0];
            case AVERAGE -> ResultTexts.of(accumulator);
            case HAND_OUT -> accumulator;
            case WRECK -> {
                String text = ResultTexts.of(accumulator);
                Arrays.fill(accumulator, 1_000_000);
                yield text;
            }
        };
    }

    private long[] fold(long[] accumulator, long value, long count) {
        long soFar = accumulator[0];
        accumulator[0] = accumulator[1] == 0
                ? value
                : switch (kind) {
                    case HASH -> soFar * 31 + value;
                    case BUILT_IN_MIN -> Math.min(soFar, value);
                    case BUILT_IN_MAX -> Math.max(soFar, value);
                    default -> soFar + value;
                };
        accumulator[1] += count;
        return accumulator;
    }

    private static long[] concat(long[] first, long... second) {
        long[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    private static final class Marked extends Aggregator implements Combinable {
        Marked(FunctionSpec.Aggregate kind, boolean sorted) {
            super(kind, sorted);
        }
    }
}
