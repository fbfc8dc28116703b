package io.mullion.table.value;

import java.math.BigDecimal;

/**
 * The values of results: a {@code String}, a {@code Long}, a {@code BigDecimal} or a {@link PrintedTime}. Null is
 * missing.
 */
public final class Cells {
    private Cells() {}

    /** Spells a value as all text formats do. */
    public static String text(Object cell) {
        return cell instanceof BigDecimal number ? Decimal.format(number) : cell.toString();
    }

    /** Takes a number, or its text. */
    public static BigDecimal number(Object cell) {
        if (cell instanceof BigDecimal number) {
            return number;
        }
        return cell instanceof Long count ? BigDecimal.valueOf(count) : new BigDecimal(cell.toString());
    }
}
