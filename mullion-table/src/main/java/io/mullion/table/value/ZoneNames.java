package io.mullion.table.value;

import io.mullion.table.error.BadValueException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/**
 * Decides what the name of a zone means in a time.
 *
 * <p>{@code DateTimeFormatter} takes CST for one of the zones that are called so, and EST and EDT for the same. Here a
 * name must be UTC, or what {@code --zone} is called at that time.
 */
final class ZoneNames {
    private final ZoneId zone;
    private final List<DateTimeFormatter> spellings;

    ZoneNames(ZoneId zone, Locale locale) {
        this.zone = zone;
        this.spellings = List.of(DateTimeFormatter.ofPattern("z", locale), DateTimeFormatter.ofPattern("zzzz", locale));
    }

    /** @param parsed what the formatter has made of the text */
    ZonedDateTime resolve(ZonedDateTime parsed, String text) {
        if (parsed.getZone().normalized() instanceof ZoneOffset || isSpelledAsId(parsed.getZone(), text)) {
            return parsed;
        }
        ZonedDateTime local = parsed.withZoneSameLocal(zone);
        for (ZonedDateTime time : List.of(local.withEarlierOffsetAtOverlap(), local.withLaterOffsetAtOverlap())) {
            for (DateTimeFormatter spelling : spellings) {
                if (hasName(text.toUpperCase(Locale.ROOT), spelling.format(time).toUpperCase(Locale.ROOT))) {
                    return time;
                }
            }
        }
        throw unclear();
    }

    static boolean isSpelledAsId(ZoneId zone, String text) {
        return zone.getId().contains("/") && text.contains(zone.getId());
    }

    static BadValueException unclear() {
        return new BadValueException(
                "has a zone name that could mean several zones. Set --zone to a zone that uses this name on this"
                        + " date, such as America/New_York for EST in winter");
    }

    /** EST is no name in AEST. */
    private static boolean hasName(String text, String name) {
        for (int at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
            int end = at + name.length();
            if ((at == 0 || !Character.isLetter(text.charAt(at - 1)))
                    && (end == text.length() || !Character.isLetter(text.charAt(end)))) {
                return true;
            }
        }
        return false;
    }
}
