package io.mullion.table.expr;

import io.mullion.table.error.BadValueException;
import io.mullion.table.value.Decimal;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** The values that a function is called with. */
final class FunctionArguments {
    private final Object[] values;
    private final ZoneId zone;

    FunctionArguments(Object[] values, ZoneId zone) {
        this.values = values;
        this.zone = zone;
    }

    boolean has(int index) {
        return index < values.length;
    }

    String text(int index) {
        return (String) values[index];
    }

    /** A number, or the seconds of a time. */
    BigDecimal number(int index) {
        return (BigDecimal) values[index];
    }

    /** A count or a position. One beyond an int counts as the nearest int. */
    long whole(int index) {
        BigDecimal number = number(index);
        if (number.scale() > 0 && number.stripTrailingZeros().scale() > 0) {
            throw new BadValueException("needs a whole number, not " + Decimal.format(number) + ". Use floor(x)");
        }
        return (int) number.doubleValue();
    }

    /** A time in the run's zone. */
    ZonedDateTime time(int index) {
        return EpochSeconds.local(number(index), zone);
    }
}
