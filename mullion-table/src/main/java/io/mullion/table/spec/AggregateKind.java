package io.mullion.table.spec;

import io.mullion.table.error.BadValueException;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an aggregate computes. Its name, in lower case, is that of its function. */
public enum AggregateKind {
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
    /** Its names are like p99. */
    PERCENTILE,
    ARG_MIN,
    ARG_MAX;

    /** Returns null if the word names none. */
    public static @Nullable AggregateKind named(String word) {
        for (AggregateKind kind : values()) {
            if (kind != PERCENTILE && kind.word().equals(word)) {
                return kind;
            }
        }
        return word.matches("p[0-9]{1,3}(\\.[0-9]{1,12})?") ? PERCENTILE : null;
    }

    /** Returns the percent in a word that names a percentile, or null for any other. */
    public static @Nullable BigDecimal percentIn(String word) {
        if (named(word) != PERCENTILE) {
            return null;
        }
        var percent = new BigDecimal(word.substring(1));
        if (percent.compareTo(BigDecimal.valueOf(100)) > 0) {
            throw new BadValueException("a percentile is from 0 to 100. Write it like p99 or p99.9");
        }
        return percent.stripTrailingZeros();
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it takes a second value, by which it chooses a row. */
    public boolean takesTwo() {
        return this == ARG_MIN || this == ARG_MAX;
    }

    /** Whether its result is the value of one row, of whatever type. */
    public boolean choosesRow() {
        return this == FIRST || this == LAST || takesTwo();
    }

    /** The median is one too. */
    public boolean isPercentile() {
        return this == MEDIAN || this == PERCENTILE;
    }

    public boolean isCount() {
        return this == COUNT || this == DISTINCT;
    }

    /** Whether the last digit of its result is rounded. */
    public boolean rounds() {
        return this == AVG || this == MEAN || this == STDDEV || isPercentile();
    }
}
