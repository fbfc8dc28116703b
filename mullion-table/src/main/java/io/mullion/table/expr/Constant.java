package io.mullion.table.expr;

import io.mullion.table.error.RowException;
import io.mullion.table.error.UsageException;
import io.mullion.table.row.Row;
import io.mullion.table.value.Decimal;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that is the same for all rows. */
final class Constant extends Expression {
    /** A {@code String}, a {@code BigDecimal} or null. */
    final @Nullable Object value;

    private final @Nullable Decimal number;

    Constant(DataType type, @Nullable Object value, boolean rounded) {
        super(type, List.of());
        this.value = value;
        this.number = value instanceof BigDecimal exact ? Decimal.of(exact) : null;
        rounds(rounded);
    }

    /** Computes now what needs no row, so that its errors come before the first. */
    static Expression fold(Expression expression, FlagLocation location, Conventions conventions) {
        if (!expression.isConstant() || expression instanceof Constant) {
            return expression;
        }
        try {
            return new Constant(
                    expression.type, expression.value(new NoRow(conventions.ofLiterals())), expression.isRounded());
        } catch (RowException e) {
            throw new UsageException(String.valueOf(e.getMessage()), location.excerpt());
        }
    }

    @Override
    public int number(EvaluationFrame frame) {
        return number == null ? Row.MISSING : frame.set(number);
    }

    @Override
    public @Nullable String text(EvaluationFrame frame) {
        return (String) value;
    }

    private static final class NoRow extends EvaluationFrame {
        NoRow(Conventions conventions) {
            super(conventions);
        }

        @Override
        protected int number(int input) {
            return Row.MISSING;
        }

        @Override
        protected int time(int input) {
            return Row.MISSING;
        }

        @Override
        protected @Nullable String text(int input) {
            return null;
        }

        @Override
        protected @Nullable String written(int input) {
            return null;
        }
    }
}
