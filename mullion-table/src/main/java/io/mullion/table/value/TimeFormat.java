package io.mullion.table.value;

import io.mullion.table.error.BadValueException;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How the time column is spelled: in any way that leaves no doubt, as a count of one unit, or by a pattern. */
public final class TimeFormat {
    private static final int NO_UNIT = -1;
    private static final String EXCEL = "excel";

    public static final int NO_YEAR = 0;

    private final @Nullable String spelling;
    private final int year;

    /** A second has ten to this power of the unit. */
    final int unit;

    /**
     * Whether times are read as by release 0.1.0: cut to milliseconds, with {@code yy} from 2000, by the very letters
     * of a pattern, and in none of the forms that were added later.
     */
    final boolean isV1;

    private TimeFormat(@Nullable String spelling, int unit, int year, boolean isV1) {
        this.year = year;
        this.spelling = spelling;
        this.unit = unit;
        this.isV1 = isV1;
    }

    /** Throws {@link BadValueException} if the text is neither a unit nor a pattern that gives a time. */
    public static TimeFormat of(@Nullable String text) {
        return of(text, NO_YEAR);
    }

    /** Returns a format with a year for times that have none. The year may be {@link #NO_YEAR}. */
    public static TimeFormat of(@Nullable String text, int year) {
        return of(text, year, false);
    }

    /** For a run that release 0.1.0 began. */
    public static TimeFormat ofV1(@Nullable String text) {
        return of(text, NO_YEAR, true);
    }

    private static TimeFormat of(@Nullable String text, int year, boolean isV1) {
        int unit = text == null
                ? NO_UNIT
                : switch (text) {
                    case "epoch-s" -> 0;
                    case "epoch-ms" -> 3;
                    case "epoch-us" -> 6;
                    case "epoch-ns" -> 9;
                    default -> NO_UNIT;
                };
        var format = new TimeFormat(text, unit, year, isV1);
        if (year != NO_YEAR
                && text != null
                && (!format.isPattern() || new TimePattern(text, Locale.ENGLISH).has("yuY"))) {
            throw new BadValueException("gives a year, so --year does not apply. Leave --year out");
        }
        if (text != null && format.isPattern()) {
            new PatternTimeParser(text, Locale.ENGLISH, ZoneOffset.UTC, format, new TimeDetails()).check();
        }
        return format;
    }

    /** The format that has no spelling, by the same release's rules. */
    public TimeFormat auto() {
        return of(null, year, isV1);
    }

    /** The value of {@code --year}, or {@link #NO_YEAR}. */
    public int year() {
        return year;
    }

    /** Null without {@code --time-format}. */
    public @Nullable String spelling() {
        return spelling;
    }

    /** Whether digits alone are an epoch time. */
    public boolean readsEpochs() {
        return spelling == null || isEpoch();
    }

    boolean isEpoch() {
        return unit != NO_UNIT;
    }

    boolean isExcel() {
        return EXCEL.equals(spelling);
    }

    boolean isPattern() {
        return spelling != null && !isEpoch() && !isExcel();
    }
}
