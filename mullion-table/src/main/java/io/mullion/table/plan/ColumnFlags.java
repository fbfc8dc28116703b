package io.mullion.table.plan;

import io.mullion.table.spec.AggSpec;
import io.mullion.table.spec.Condition;
import java.util.List;

/**
 * The flags that name columns, and what they need to know of the window.
 *
 * @param measured the columns that triggers and evictors measure
 * @param hasBounds whether results have their window's start and end
 * @param hasTiming whether they have their firing's timing
 * @param lengths what each length of trailing windows is called; empty for other windows
 * @param kept the columns of a row that its trailing result shows
 */
public record ColumnFlags(
        List<String> times,
        List<String> keys,
        List<String> lets,
        List<Condition> where,
        List<String> filters,
        List<AggSpec> aggregates,
        List<String> having,
        List<String> measured,
        boolean hasBounds,
        boolean hasTiming,
        List<String> lengths,
        List<String> kept) {

    boolean hasExpressions() {
        boolean any = !lets.isEmpty() || !filters.isEmpty() || !having.isEmpty();
        for (AggSpec aggregate : aggregates) {
            any |= aggregate instanceof AggSpec.OfExpression;
        }
        return any;
    }
}
