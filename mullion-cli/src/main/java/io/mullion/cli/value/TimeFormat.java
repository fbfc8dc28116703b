package io.mullion.cli.value;

import io.mullion.cli.error.BadValueException;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How the time column is spelled: in any way that leaves no doubt, as a count of one unit, or by a pattern. */
public final class TimeFormat {
    private static final int NO_UNIT = -1;

    public static final TimeFormat AUTO = new TimeFormat(null, NO_UNIT);

    private final @Nullable String spelling;

    /** A second has ten to this power of the unit. */
    final int unit;

    private TimeFormat(@Nullable String spelling, int unit) {
        this.spelling = spelling;
        this.unit = unit;
    }

    /** Throws {@link BadValueException} if the text is neither a unit nor a pattern that gives a time. */
    public static TimeFormat of(String text) {
        int unit = switch (text) {
            case "epoch-s" -> 0;
            case "epoch-ms" -> 3;
            case "epoch-us" -> 6;
            case "epoch-ns" -> 9;
            default -> {
                new PatternTimeParser(text, Locale.ENGLISH, ZoneOffset.UTC).check();
                yield NO_UNIT;
            }
        };
        return new TimeFormat(text, unit);
    }

    /** Null for {@link #AUTO}. */
    public @Nullable String spelling() {
        return spelling;
    }

    boolean isEpoch() {
        return unit != NO_UNIT;
    }
}
