package io.mullion.table.expr;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.Text;
import io.mullion.table.row.Row;
import io.mullion.table.value.Decimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A value as one of another type. */
final class Conversion extends Expression {
    private final Expression operand;
    private final FlagLocation location;

    private Conversion(Expression operand, DataType type, FlagLocation location) {
        super(type, List.of(operand));
        this.operand = operand;
        this.location = location;
    }

    /** Refuses those that would mostly hide a mistake. */
    static Expression of(Expression operand, DataType wanted, FlagLocation location) {
        if (operand.type == wanted) {
            return operand;
        }
        if (operand.type == DataType.TIME && wanted == DataType.NUMBER) {
            throw location.refuse("this is a time, where a number is needed. Subtract another time from it, or write"
                    + " epoch(...) for its seconds since 1970. If another column in the expression"
                    + " holds times, cast it, as in max(x::timestamp).");
        }
        if (operand.type == DataType.CONDITION && wanted == DataType.TIME) {
            throw location.refuse("this is a condition, where a time is needed.");
        }
        if (operand.type != DataType.TEXT && wanted == DataType.CONDITION) {
            throw location.refuse("this is a " + operand.type.name().toLowerCase(Locale.ROOT)
                    + ", where a condition is needed. Compare it with something, as in x > 0.");
        }
        return new Conversion(operand, wanted, location);
    }

    @Override
    public int number(EvaluationFrame frame) {
        if (operand.type == DataType.CONDITION) {
            return operand.number(frame);
        }
        // A number becomes a time as its cell would: by --time-format, or by its size.
        String text = operand.type == DataType.TEXT ? operand.text(frame) : text(frame);
        if (text == null) {
            return Row.MISSING;
        }
        try {
            return switch (type) {
                case TIME -> frame.reader().time(text);
                case CONDITION -> frame.reader().condition(text);
                default -> frame.reader().number(text);
            };
        } catch (BadValueException e) {
            throw location.fail(Text.quote(text) + " " + e.getMessage());
        }
    }

    @Override
    public @Nullable String text(EvaluationFrame frame) {
        int scale = operand.number(frame);
        if (scale == Row.MISSING) {
            return null;
        }
        return switch (operand.type) {
            case TIME ->
                EpochSeconds.print(frame.get(scale), frame.conventions.zone()).text();
            case CONDITION -> Boolean.toString(frame.digits != 0);
            default -> scale == 0 ? Long.toString(frame.digits) : Decimal.format(frame.get(scale));
        };
    }
}
