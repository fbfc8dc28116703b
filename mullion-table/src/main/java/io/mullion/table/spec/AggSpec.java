package io.mullion.table.spec;

import io.mullion.table.value.Decimal;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** One {@code --agg}. */
public sealed interface AggSpec {
    /** As it is typed. Checkpoints hold this text, so it may not change. */
    String spelling();

    /**
     * The short form, such as {@code sum:price}. The column is empty for a {@code count} of all rows.
     *
     * @param percent which percentile, if it is one
     */
    record OfColumn(
            AggregateKind kind, String column, @Nullable BigDecimal percent) implements AggSpec {
        private String word() {
            return percent != null ? "p" + Decimal.format(percent) : kind.word();
        }

        @Override
        public String spelling() {
            return column.isEmpty() ? word() : word() + ":" + column;
        }

        /** The name of its column in the output. */
        public String heading() {
            return column.isEmpty() ? word() : word() + "_" + column;
        }
    }

    /** An expression, mostly after a name and an equals sign. */
    record OfExpression(String spelling) implements AggSpec {}
}
