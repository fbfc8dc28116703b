package io.mullion.cli.spec;

import java.util.Locale;

/** One {@code --agg}. The column of {@code count} is empty. */
public record AggSpec(Kind kind, String column) {
    /** What is computed. */
    public enum Kind {
        COUNT,
        SUM,
        MIN,
        MAX,
        AVG,
        STDDEV,
        FIRST,
        LAST;

        /** As it is typed. */
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The name of its column in the output. */
    public String heading() {
        return kind == Kind.COUNT ? kind.word() : kind.word() + "_" + column;
    }

    /** Whether it passes a value on as it is, so that the value need not be a number. */
    public boolean takesText() {
        return kind == Kind.FIRST || kind == Kind.LAST;
    }
}
