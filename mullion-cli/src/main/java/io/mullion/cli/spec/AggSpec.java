package io.mullion.cli.spec;

import io.mullion.cli.value.Decimal;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One {@code --agg}. The column of {@code count} is empty.
 *
 * @param percent which percentile, if it is one
 */
public record AggSpec(Kind kind, String column, @Nullable BigDecimal percent) {
    /** What is computed. */
    public enum Kind {
        COUNT,
        SUM,
        MIN,
        MAX,
        AVG,
        STDDEV,
        FIRST,
        LAST,
        DISTINCT,
        MEDIAN,
        PERCENTILE
    }

    /** What is typed before the column, in one spelling. */
    String word() {
        return percent != null ? "p" + Decimal.format(percent) : kind.name().toLowerCase(Locale.ROOT);
    }

    /** As it is typed. Checkpoints hold this text, so it may not change. */
    public String spelling() {
        return kind == Kind.COUNT ? word() : word() + ":" + column;
    }

    /** The name of its column in the output. */
    public String heading() {
        return kind == Kind.COUNT ? word() : word() + "_" + column;
    }

    /** Whether its values need not be numbers. */
    public boolean takesText() {
        return passesTextOn() || kind == Kind.DISTINCT;
    }

    /** Whether its result is a value as it came. */
    boolean passesTextOn() {
        return kind == Kind.FIRST || kind == Kind.LAST;
    }
}
