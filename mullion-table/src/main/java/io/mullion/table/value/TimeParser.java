package io.mullion.table.value;

import io.mullion.table.error.BadValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a time as epoch milliseconds, and keeps anything finer in its {@link #details}. Not thread-safe. */
public final class TimeParser {
    // The years 1973 to 2286. Outside them a number is more likely a date such as 20240131, or another unit.
    private static final long MIN_SECONDS = 100_000_000L;
    private static final long MAX_SECONDS = 10_000_000_000L;

    // 202401311200 is a date and a time, though it would also be a day of 1976 in milliseconds.
    private static final long MIN_COMPACT_MINUTE = 1900_00_00_00_00L;
    private static final long MAX_COMPACT_MINUTE = 2100_00_00_00_00L;

    private static final BigDecimal YEAR_10000_MILLIS = BigDecimal.valueOf(253_402_300_800_000L);

    /** A spreadsheet shows no more digits of a long number, and saves what it shows. */
    private static final int ROUNDED_DIGITS = 6;

    private final TimeFormat format;
    private final ZoneId zone;
    private final TimeDetails details = new TimeDetails();
    private final boolean isAuto;
    private final IsoTimeParser iso;
    private final LogTimes logTimes = new LogTimes();
    private final @Nullable PatternTimeParser pattern;
    private final @Nullable LocalNumbers local;

    /** The year of the time that is being read, if it has none of its own. */
    private int year;

    /**
     * @param zone that of a time without an offset
     * @param local how numbers are written, and in which language months are named, unless in English
     */
    public TimeParser(TimeFormat format, ZoneId zone, @Nullable LocalNumbers local) {
        this.format = format;
        this.iso = new IsoTimeParser(zone, !format.isV1, details);
        this.zone = zone;
        this.isAuto = format.spelling() == null;
        this.local = local;
        String spelling = format.spelling();
        this.pattern = spelling == null || !format.isPattern()
                ? null
                : new PatternTimeParser(
                        spelling, local == null ? Locale.ENGLISH : local.locale(), zone, format, details);
    }

    /** The details of the time that was read last. */
    public TimeDetails details() {
        return details;
    }

    public long parse(char[] text, int from, int to) {
        details.picos = 0;
        details.repeated = false;
        int marked = format.year() == TimeFormat.NO_YEAR ? TimeFormat.NO_YEAR : YearMark.in(text, from, to);
        year = marked == TimeFormat.NO_YEAR ? format.year() : marked;
        long millis = read(text, from, marked == TimeFormat.NO_YEAR ? to : to - YearMark.LENGTH);
        if (format.isV1) {
            details.picos = 0;
        }
        return millis;
    }

    /** Returns the month of a time that takes its year from {@code --year}, from 1 to 12, and otherwise 0. */
    public int monthWithoutYear(char[] text, int from, int to) {
        if (pattern != null) {
            return pattern.month(new String(text, from, to - from));
        }
        int month = LogTimes.syslogMonth(text, from, to);
        return month > 0 || IsoTimeParser.startsLikeDate(text, from, to)
                ? month
                : WrittenTimes.monthWithoutYear(new String(text, from, to - from));
    }

    /**
     * Reads a number of at most 18 digits, in a format that
     * {@linkplain TimeFormat#readsEpochs takes it for epoch time}.
     */
    public long parseEpoch(long digits) {
        details.picos = 0;
        details.repeated = false;
        Decimal number = Decimal.of(digits, 0);
        return toMillis(number, isAuto ? unitOf(number) : format.unit);
    }

    /**
     * Gives the instant of a local time, or of a date's midnight. Its milliseconds count as if the clock showed UTC.
     */
    public long placeLocal(long millis, boolean hasClock) {
        details.picos = 0;
        details.repeated = false;
        return iso.place(millis, hasClock);
    }

    private long read(char[] text, int from, int to) {
        if (isAuto && IsoTimeParser.startsLikeDate(text, from, to)) {
            try {
                return iso.parse(text, from, to);
            } catch (BadValueException e) {
                return written(new String(text, from, to - from), e);
            }
        }
        if (pattern != null) {
            return pattern.parse(new String(text, from, to - from), year);
        }
        int respelled = isAuto ? logTimes.respell(text, from, to, year) : 0;
        if (respelled > 0) {
            try {
                return iso.parse(logTimes.iso, 0, respelled);
            } catch (BadValueException e) {
                // The general way has the better words for it.
            }
        }
        Decimal number;
        try {
            number = local == null ? Decimal.parse(text, from, to) : local.parse(text, from, to);
        } catch (BadValueException e) {
            if (!isAuto) {
                throw new BadValueException(
                        "is not a number, but --time-format expects one. Give --time-format a pattern, or leave it"
                                + " out");
            }
            return written(new String(text, from, to - from), IsoTimeParser.notATime());
        }
        if (isAuto || format.isEpoch()) {
            return toMillis(number, isAuto ? unitOf(number) : format.unit);
        }
        LocalDateTime time = SpreadsheetDates.toLocalTime(number.toBigDecimal());
        return time.toInstant(details.place(time, zone.getRules())).toEpochMilli();
    }

    private long written(String text, BadValueException otherwise) {
        try {
            return readIso(WrittenTimes.toIso(text, otherwise));
        } catch (BadValueException e) {
            if (format.isV1) {
                throw e;
            }
            // The rarer forms come last, so that the common ones do not pay for them.
            String spaced = TimeWords.withPlainSpaces(text);
            String plain = WrittenTimes.withYearInDate(
                    WrittenTimes.withCalendarDay(WrittenTimes.withoutZoneName(spaced)), year);
            if (plain.equals(text)) {
                throw e;
            }
            return readRespelled(plain, otherwise);
        }
    }

    private long readRespelled(String text, BadValueException otherwise) {
        char[] chars = text.toCharArray();
        try {
            if (IsoTimeParser.startsLikeDate(chars, 0, chars.length)) {
                return readIso(text);
            }
        } catch (BadValueException e) {
            return readIso(WrittenTimes.toIso(text, e));
        }
        return readIso(WrittenTimes.toIso(text, otherwise));
    }

    private long readIso(String text) {
        details.picos = 0;
        return iso.parse(text.toCharArray(), 0, text.length());
    }

    private long toMillis(Decimal number, int unit) {
        if (number.big == null && number.scale == 0) {
            long whole = number.unscaled;
            if (unit == 0 && Math.abs(whole) < MAX_SECONDS) {
                return whole * 1000;
            }
            if (unit == 3 && Math.abs(whole) < MAX_SECONDS * 1000) {
                return whole;
            }
        }
        int finerDigits = number.scale + unit - 3;
        if (number.big == null && finerDigits > 0 && finerDigits <= 9) {
            long perMilli = Decimal.powerOfTen(finerDigits);
            long whole = Math.floorDiv(number.unscaled, perMilli);
            if (Math.abs(whole) < MAX_SECONDS * 1000) {
                details.picos = (int) ((number.unscaled - whole * perMilli) * Decimal.powerOfTen(9 - finerDigits));
                return whole;
            }
        }
        BigDecimal millis = number.toBigDecimal().movePointRight(3 - unit);
        if (millis.abs().compareTo(YEAR_10000_MILLIS) >= 0) {
            throw new BadValueException("is thousands of years away. Check the unit in --time-format");
        }
        BigDecimal whole = millis.setScale(0, RoundingMode.FLOOR);
        details.picos = millis.subtract(whole).movePointRight(9).intValue();
        return whole.longValue();
    }

    private static int unitOf(Decimal number) {
        double size = number.big == null && number.scale == 0
                ? (double) number.unscaled
                : number.toBigDecimal().doubleValue();
        if (number.big != null && number.big.scale() < 0 && number.big.precision() <= ROUNDED_DIGITS) {
            throw new BadValueException("has too few digits for an epoch time, as if a spreadsheet had rounded it."
                    + " Export the column with all its digits. If the value is exact, give its unit, as in"
                    + " --time-format epoch-ms");
        }
        if (size < MIN_COMPACT_MINUTE || size >= MAX_COMPACT_MINUTE) {
            double perSecond = 1;
            for (int unit = 0; unit <= 9; unit += 3, perSecond *= 1000) {
                if (size >= MIN_SECONDS * perSecond && size < MAX_SECONDS * perSecond) {
                    return unit;
                }
            }
        }
        throw new BadValueException(
                "is a number that could stand for several times. Add --time-format with epoch-s, epoch-ms, epoch-us"
                        + " or epoch-ns for epoch time, a pattern like yyyyMMdd or yyyy for a date, or excel for"
                        + " a spreadsheet's day numbers");
    }
}
