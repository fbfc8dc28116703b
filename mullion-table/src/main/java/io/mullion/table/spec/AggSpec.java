package io.mullion.table.spec;

import io.mullion.table.value.Decimal;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One {@code --agg}. The column is empty for a {@code count} of all rows.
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
        /** Another word for {@link #AVG}, with its own heading. */
        MEAN,
        STDDEV,
        FIRST,
        LAST,
        DISTINCT,
        MEDIAN,
        PERCENTILE
    }

    /** What is typed before the column, in one spelling. */
    public String word() {
        return percent != null ? "p" + Decimal.format(percent) : kind.name().toLowerCase(Locale.ROOT);
    }

    /** As it is typed. Checkpoints hold this text, so it may not change. */
    public String spelling() {
        return hasColumn() ? word() + ":" + column : word();
    }

    /** The name of its column in the output. */
    public String heading() {
        return hasColumn() ? word() + "_" + column : word();
    }

    public boolean hasColumn() {
        return !column.isEmpty();
    }

    /** The median is one too. */
    public boolean isPercentile() {
        return kind == Kind.MEDIAN || kind == Kind.PERCENTILE;
    }

    /** Which percentile it is, from 0 to 1. */
    public double fraction() {
        return percent == null ? 0.5 : percent.movePointLeft(2).doubleValue();
    }

    /** Whether its values need not be numbers. */
    public boolean takesText() {
        return passesTextOn() || kind == Kind.DISTINCT || kind == Kind.COUNT;
    }

    public OutputSpec.Type resultType() {
        return switch (kind) {
            case COUNT, DISTINCT -> OutputSpec.Type.COUNT;
            case SUM, MIN, MAX -> OutputSpec.Type.EXACT;
            case AVG, MEAN, STDDEV, MEDIAN, PERCENTILE -> OutputSpec.Type.ROUNDED;
            case FIRST, LAST -> OutputSpec.Type.TEXT;
        };
    }

    /** Whether its result is a value as it came. */
    public boolean passesTextOn() {
        return kind == Kind.FIRST || kind == Kind.LAST;
    }
}
