package io.mullion.table.value;

import io.mullion.table.error.BadValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;

/** A spreadsheet's dates, which are days since 30 December 1899, with the time of day as their fraction. */
final class SpreadsheetDates {
    private static final LocalDateTime ORIGIN = LocalDateTime.of(1899, 12, 30, 0, 0);
    private static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(86_400);

    /** 1 March 1900. Spreadsheets disagree on the days before, since Excel counts a 29 February in that year. */
    private static final BigDecimal FIRST = BigDecimal.valueOf(61);

    private static final BigDecimal YEAR_10000 = BigDecimal.valueOf(2_958_466);

    private SpreadsheetDates() {}

    /**
     * Most times of day have no exact fraction, so 08:00 is saved as .33333, which is just before it. The result is
     * therefore the nearest second if that would be saved with these digits, and else the nearest millisecond.
     */
    static LocalDateTime toLocalTime(BigDecimal days) {
        if (days.compareTo(FIRST) < 0 || days.compareTo(YEAR_10000) >= 0) {
            throw new BadValueException("is not a spreadsheet's number for a day from March 1900 to the year 9999");
        }
        BigDecimal seconds = days.multiply(SECONDS_PER_DAY);
        BigDecimal whole = seconds.setScale(0, RoundingMode.HALF_UP);
        boolean isWhole = whole.divide(SECONDS_PER_DAY, days.scale(), RoundingMode.HALF_UP)
                        .compareTo(days)
                == 0;
        BigDecimal millis = (isWhole ? whole : seconds).movePointRight(3).setScale(0, RoundingMode.HALF_UP);
        return ORIGIN.plus(millis.longValue(), ChronoUnit.MILLIS);
    }
}
