package io.mullion.table.input;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.RowException;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.expr.ComparisonOperator;
import io.mullion.table.expr.DataType;
import io.mullion.table.expr.EvaluationFrame;
import io.mullion.table.expr.Expression;
import io.mullion.table.expr.InputValue;
import io.mullion.table.row.Row;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RowProgram;
import io.mullion.table.value.Decimal;
import io.mullion.table.value.LocalNumbers;
import io.mullion.table.value.TextNormalizer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One {@code --where}, as an expression that is never missing. Its value decides how it compares: as a time, as a
 * number, or as the text that was written. A missing time or number meets only {@code !=}.
 */
final class WhereCondition extends Expression {
    private final String column;
    private final ComparisonOperator relation;
    /** The column, as the type that it is compared as. */
    private final Expression value;

    private final Expression written;
    private final @Nullable Field field;
    private final String text;
    private final @Nullable TimeBound time;
    private final @Nullable Decimal number;

    private WhereCondition(Condition condition, RowProgram.Compared column, @Nullable Field field, InputSpec spec) {
        super(DataType.CONDITION, List.of(column.value()));
        boolean isTime = column.value().type == DataType.TIME;
        boolean isPart =
                spec.columns().times().size() > 1 && spec.columns().times().contains(condition.column());
        this.column = condition.column();
        this.relation = condition.relation();
        this.value = column.value();
        this.written = column.written();
        this.field = field;
        this.text = TextNormalizer.compose(condition.value());
        this.time = isTime ? TimeBound.of(condition, spec, isPart) : null;
        this.number = time != null || (isTime && !isPart) ? null : numberIn(condition.value());
    }

    static WhereCondition of(Condition condition, InputSpec spec, RowFrame frame) {
        RowProgram.Compared column = spec.program().compared().get(condition.column());
        Field field = null;
        if (column == null) {
            field = frame.named(condition.column());
            int input = frame.inputOf(field);
            column = new RowProgram.Compared(
                    InputValue.of(input, field.isTime ? DataType.TIME : DataType.TEXT), InputValue.written(input));
        }
        if (!condition.isEquality()
                && column.value().type != DataType.TIME
                && frame.values.currencies.isAmount(condition.value().toCharArray())) {
            throw new UsageException("--where " + condition.spelling() + ": an amount would be compared as text."
                    + " Write a number like -1234.5, without a currency or brackets.");
        }
        return new WhereCondition(condition, column, field, spec);
    }

    private static @Nullable Decimal numberIn(String value) {
        try {
            return Decimal.parse(value);
        } catch (BadValueException e) {
            return null;
        }
    }

    /** Whether it is a {@code !=} that names the row's very text. */
    boolean excludesByName(RawRows rows, int row) {
        return field != null
                && relation == ComparisonOperator.UNEQUAL
                && rows.start(row, field.index) > 0
                && TextNormalizer.compose(rows.string(row, field.index)).equals(text);
    }

    @Override
    public int number(EvaluationFrame frame) {
        return frame.setCondition(admits((RowFrame) frame));
    }

    private boolean admits(RowFrame frame) {
        if (time == null && number == null) {
            return relation.admitsTexts(Objects.requireNonNullElse(written.text(frame), ""), text);
        }
        int scale = time != null ? value.number(frame) : asNumber(frame);
        if (scale == Row.MISSING) {
            return relation == ComparisonOperator.UNEQUAL;
        }
        if (time != null) {
            return relation.admits(time.compare(frame.millis(scale), frame.picos(scale)));
        }
        Decimal bound = Objects.requireNonNull(number);
        return relation.admits(
                bound.isLarge()
                        ? frame.get(scale).compareTo(bound.toBigDecimal())
                        : frame.compareWith(scale, bound.unscaled(), bound.scale(), null));
    }

    /** Where only equality is asked, a text that is no number in any locale, such as a version, counts as missing. */
    private int asNumber(RowFrame frame) {
        if (value.type == DataType.NUMBER || value.type == DataType.CONDITION) {
            return value.number(frame);
        }
        int scale = field == null ? Row.MISSING : frame.plainNumber(field);
        if (scale >= 0) {
            return scale;
        }
        String cell = Objects.requireNonNullElse(written.text(frame), "");
        char[] chars = cell.toCharArray();
        boolean mayBeText = relation.isEquality() && !frame.values.currencies.isAmount(chars);
        if (mayBeText && !Decimal.resembles(chars, 0, chars.length)) {
            return Row.MISSING;
        }
        try {
            return field == null ? ofText(cell, frame) : frame.number(field, frame.values.missing.inComparison(field));
        } catch (RowException e) {
            if (mayBeText && !LocalNumbers.inSomeLocale(chars, 0, chars.length)) {
                return Row.MISSING;
            }
            throw e;
        }
    }

    private int ofText(String cell, RowFrame frame) {
        try {
            return frame.reader().number(cell);
        } catch (BadValueException e) {
            throw RowFlaw.inColumn(RowFlaw.Kind.VALUE, column, Text.quote(cell) + " " + e.getMessage());
        }
    }
}
