package io.mullion.table.aggregate;

import io.mullion.table.spec.AggregateCall;
import io.mullion.table.spec.AggregateKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which states some aggregates need, and how each reads its result from them. A new aggregate is one more case here.
 */
final class AggregatePlan {
    /** One aggregate. Its value is a {@code Long}, a {@code BigDecimal}, a {@code String}, or null if it has none. */
    record Reading(Function<Accumulator, @Nullable Object> value, Predicate<Accumulator> isEstimate) {}

    final Accumulator.Layout layout = new Accumulator.Layout();

    /** Each state once. */
    final List<ColumnAggregator> aggregators = new ArrayList<>();

    /**
     * As checkpoints hold them: for each aggregate its state, also if that is shared, but a column's numbers only once.
     */
    final List<ColumnAggregator> stored = new ArrayList<>();

    final List<Reading> readings = new ArrayList<>();

    private final Map<String, ColumnAggregator> byName = new HashMap<>();
    private final Exactness exactness;

    AggregatePlan(List<AggregateCall> calls, Exactness exactness) {
        this.exactness = exactness;
        for (AggregateCall call : calls) {
            readings.add(plan(call));
        }
    }

    private Reading plan(AggregateCall call) {
        AggregateKind kind = call.kind();
        int column = call.column();
        return switch (kind) {
            case COUNT -> exact(own(new Count(column, call.ofNumbers(), layout))::result);
            case SUM -> exact(sums(column)::sum);
            case AVG, MEAN -> exact(sums(column)::mean);
            case STDDEV -> exact(own(new Moments(column, true, layout))::deviation);
            case MIN, MAX -> exact(own(new MinOrMax(kind == AggregateKind.MAX, column, layout))::result);
            case FIRST, LAST ->
                exact(own(new FirstOrLastValue(kind == AggregateKind.LAST, column, call.ofNumbers(), layout))::result);
            case ARG_MIN, ARG_MAX -> exact(own(new ArgMinOrMax(call, layout))::result);
            case DISTINCT -> {
                Distinct distinct = own(new Distinct(column, exactness, layout));
                yield new Reading(distinct::result, distinct::isEstimate);
            }
            case MEDIAN, PERCENTILE -> {
                Percentile numbers = numbers(column);
                double fraction = call.fraction();
                yield new Reading(
                        state -> numbers.result(state, fraction), state -> numbers.isEstimate(state, fraction));
            }
        };
    }

    private static Reading exact(Function<Accumulator, @Nullable Object> value) {
        return new Reading(value, state -> false);
    }

    private <A extends ColumnAggregator> A own(A aggregator) {
        aggregators.add(aggregator);
        stored.add(aggregator);
        return aggregator;
    }

    private Moments sums(int column) {
        if (byName.get("sums " + column) instanceof Moments shared) {
            stored.add(shared);
            return shared;
        }
        var sums = own(new Moments(column, false, layout));
        byName.put("sums " + column, sums);
        return sums;
    }

    private Percentile numbers(int column) {
        if (exactness.sharesNumbers() && byName.get("numbers " + column) instanceof Percentile shared) {
            return shared;
        }
        var numbers = own(new Percentile(column, exactness, layout));
        byName.put("numbers " + column, numbers);
        return numbers;
    }
}
