package io.mullion.table.spec;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate that windows compute.
 *
 * @param column its place among a row's numbers or texts; negative for a {@code count} of all rows
 * @param ofNumbers whether that is among the numbers
 * @param percent which percentile, if it is one
 * @param by for {@code arg_min} and {@code arg_max}, the place among the numbers of what is least or greatest
 */
public record AggregateCall(
        AggregateKind kind,
        int column,
        boolean ofNumbers,
        @Nullable BigDecimal percent,
        int by) {
    /** A record's own {@code equals} would add a tenth to the command's start-up, when it is first called. */
    public boolean isSameAs(AggregateCall other) {
        return kind == other.kind
                && column == other.column
                && ofNumbers == other.ofNumbers
                && fraction() == other.fraction()
                && by == other.by;
    }

    /** Which percentile it is, from 0 to 1. */
    public double fraction() {
        return percent == null ? 0.5 : percent.movePointLeft(2).doubleValue();
    }
}
