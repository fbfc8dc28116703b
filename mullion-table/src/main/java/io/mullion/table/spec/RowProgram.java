package io.mullion.table.spec;

import io.mullion.table.expr.Expression;
import io.mullion.table.expr.FlagLocation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What expressions compute for each row. Their inputs are columns of the input.
 *
 * @param flags each {@code --let} and {@code --filter}, as it was typed
 * @param inputs by the index that expressions have for them
 * @param lets the names that {@code --let} gives
 * @param filters what a row must meet, all of it
 * @param time null if the time is read straight from its columns, or there is none
 * @param key its parts; empty if they are read straight from their columns
 * @param values the numbers and texts of a row that are not read straight from a column
 * @param compared by name, the columns of {@code --let} that {@code --where} names
 * @param measured by name, the index among a row's numbers of each column that a trigger or an evictor names
 */
public record RowProgram(
        List<FlagLocation> flags,
        List<UsedColumn> inputs,
        List<String> lets,
        List<Expression> filters,
        @Nullable Expression time,
        List<Expression> key,
        List<Computed> values,
        Map<String, Compared> compared,
        Map<String, Integer> measured) {

    /** For rows that are only read. */
    public static final RowProgram NONE =
            new RowProgram(List.of(), List.of(), List.of(), List.of(), null, List.of(), List.of(), Map.of(), Map.of());

    /**
     * A column of the input.
     *
     * @param location where an expression first names it; null if none does
     */
    public record UsedColumn(String name, @Nullable FlagLocation location, boolean isNumber, boolean isTime) {}

    /**
     * A value of each row.
     *
     * @param label what the summary calls it
     * @param index its place among the row's texts, if it is one, and else among its numbers
     * @param doubleFor the place of an aggregate for which it must fit a double, or null
     */
    public record Computed(
            String label,
            int index,
            Expression expression,
            @Nullable FlagLocation doubleFor) {}

    /** A column of {@code --let}, as its own type and as text. */
    public record Compared(Expression value, Expression written) {}

    /** Whether a row gets more from expressions than the decision to keep it. */
    public boolean computes() {
        return time != null || !key.isEmpty() || !values.isEmpty();
    }
}
