package io.mullion.cli.value;

import io.mullion.cli.error.BadValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;

/** Reads a time as epoch milliseconds, dropping anything finer. Not thread-safe. */
public final class TimeParser {
    // The years 1973 to 2286. Outside them a number is more likely a date such as 20240131, or another unit.
    private static final long MIN_SECONDS = 100_000_000L;
    private static final long MAX_SECONDS = 10_000_000_000L;

    // 202401311200 is a date and a time, though it would also be a day of 1976 in milliseconds.
    private static final long MIN_COMPACT_MINUTE = 1900_00_00_00_00L;
    private static final long MAX_COMPACT_MINUTE = 2100_00_00_00_00L;

    private static final BigDecimal YEAR_10000_MILLIS = BigDecimal.valueOf(253_402_300_800_000L);

    private final TimeFormat format;
    private final IsoTimeParser iso;

    /** A time without an offset is taken to be in {@code zone}. */
    public TimeParser(TimeFormat format, ZoneId zone) {
        this.format = format;
        this.iso = new IsoTimeParser(zone);
    }

    public long parse(char[] text, int from, int to) {
        if (format == TimeFormat.AUTO && IsoTimeParser.startsLikeDate(text, from, to)) {
            return iso.parse(text, from, to);
        }
        Decimal number;
        try {
            number = Decimal.parse(text, from, to);
        } catch (BadValueException e) {
            throw format == TimeFormat.AUTO
                    ? IsoTimeParser.notATime()
                    : new BadValueException("is not a number, which --time-format says it is");
        }
        boolean seconds = format == TimeFormat.AUTO ? isInSeconds(number) : format == TimeFormat.EPOCH_SECONDS;
        if (number.big == null && number.scale == 0 && Math.abs(number.unscaled) < MAX_SECONDS * (seconds ? 1 : 1000)) {
            return seconds ? number.unscaled * 1000 : number.unscaled;
        }
        BigDecimal millis = number.toBigDecimal().movePointRight(seconds ? 3 : 0);
        if (millis.abs().compareTo(YEAR_10000_MILLIS) >= 0) {
            throw new BadValueException("is thousands of years away. Check the unit in --time-format");
        }
        return millis.setScale(0, RoundingMode.FLOOR).longValue();
    }

    private static boolean isInSeconds(Decimal number) {
        double size = number.big == null && number.scale == 0
                ? (double) number.unscaled
                : number.toBigDecimal().doubleValue();
        if (size >= MIN_SECONDS && size < MAX_SECONDS) {
            return true;
        }
        if (size >= MIN_SECONDS * 1000
                && size < MAX_SECONDS * 1000
                && (size < MIN_COMPACT_MINUTE || size >= MAX_COMPACT_MINUTE)) {
            return false;
        }
        throw new BadValueException("is not clearly epoch seconds or milliseconds. If it is one of them, add"
                + " --time-format epoch-s or --time-format epoch-ms; otherwise write times like 2024-01-31T09:30:00Z");
    }
}
