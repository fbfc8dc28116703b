package io.mullion.table.expr;

import io.mullion.table.error.BadValueException;
import io.mullion.table.value.PrintedTime;
import io.mullion.table.value.TimePrinter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** Times as expressions hold them: exact seconds since 1970. */
public final class EpochSeconds {
    private static final BigDecimal YEAR_1 = BigDecimal.valueOf(-62_135_596_800L);
    private static final BigDecimal YEAR_10000 = BigDecimal.valueOf(253_402_300_800L);

    private EpochSeconds() {}

    static BigDecimal checked(BigDecimal seconds) {
        if (seconds.compareTo(YEAR_1) < 0 || seconds.compareTo(YEAR_10000) >= 0) {
            throw new BadValueException(
                    "gives a time outside the years 1 to 9999. Check that the number counts seconds");
        }
        return seconds;
    }

    /** Rounds down. */
    static long millis(BigDecimal seconds) {
        return seconds.movePointRight(3).setScale(0, RoundingMode.FLOOR).longValue();
    }

    /** Returns the picoseconds within the millisecond. */
    static int picos(BigDecimal seconds) {
        return seconds.scale() <= 3
                ? 0
                : seconds.subtract(BigDecimal.valueOf(millis(seconds), 3))
                        .movePointRight(12)
                        .intValue();
    }

    static ZonedDateTime local(BigDecimal seconds, ZoneId zone) {
        return instant(seconds).atZone(zone);
    }

    public static PrintedTime print(BigDecimal seconds, ZoneId zone) {
        return TimePrinter.cell(instant(seconds), zone);
    }

    /** The inverse of {@link #print}. */
    static BigDecimal parse(String printed) {
        Instant instant = OffsetDateTime.parse(printed).toInstant();
        return BigDecimal.valueOf(instant.getEpochSecond()).add(BigDecimal.valueOf(instant.getNano(), 9));
    }

    private static Instant instant(BigDecimal seconds) {
        return Instant.ofEpochMilli(millis(seconds)).plusNanos(picos(seconds) / 1000);
    }
}
