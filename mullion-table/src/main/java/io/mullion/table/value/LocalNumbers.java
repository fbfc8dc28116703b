package io.mullion.table.value;

import io.mullion.table.error.BadValueException;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;

/**
 * Reads numbers with a locale's separators.
 *
 * <p>{@code DecimalFormat} ignores where groups are separated, and so reads 1.5 in German as 15. Here a separator
 * must stand where one belongs, so that the wrong locale is an error.
 */
public final class LocalNumbers {
    private final Locale locale;
    private final char point;
    private final char separator;

    public LocalNumbers(Locale locale) {
        var symbols = DecimalFormatSymbols.getInstance(Locale.forLanguageTag(locale.toLanguageTag() + "-u-nu-latn"));
        this.locale = locale;
        this.point = symbols.getDecimalSeparator();
        this.separator = symbols.getGroupingSeparator();
    }

    /** Whether separators alone keep the text from being a number, unlike 1.2.3 or 12e4567. */
    public static boolean inSomeLocale(char[] text, int from, int to) {
        for (LocalNumbers local : Usual.ALL) {
            try {
                local.parse(text, from, to);
                return true;
            } catch (BadValueException e) {
                // The next may read it.
            }
        }
        return false;
    }

    /** A class of its own, so that only a run which needs these locales loads them. */
    private static final class Usual {
        static final List<LocalNumbers> ALL = List.of(
                new LocalNumbers(Locale.ENGLISH),
                new LocalNumbers(Locale.GERMAN),
                new LocalNumbers(Locale.forLanguageTag("de-CH")));
    }

    Locale locale() {
        return locale;
    }

    public Decimal parse(char[] text, int from, int to) {
        Decimal.checkLength(to - from);
        var plain = new char[to - from];
        int length = 0;
        int at = from;
        if (at < to && (text[at] == '-' || text[at] == '+' || text[at] == '\u2212')) {
            plain[length++] = text[at++] == '+' ? '+' : '-';
        }
        int first = at;
        int digits = 0;
        boolean grouped = false;
        for (; at < to && (isDigit(text[at]) || separates(text[at])); at++) {
            if (isDigit(text[at])) {
                plain[length++] = text[at];
                digits++;
            } else if (digits > 3 || digits < (grouped ? 2 : 1) || text[first] == '0') {
                // In India, all groups but the last have two digits.
                throw notANumber();
            } else {
                grouped = true;
                digits = 0;
            }
        }
        if (grouped && digits != 3) {
            throw notANumber();
        }
        for (; at < to; at++) {
            char c = text[at];
            if (c != point && !isDigit(c) && "eE+-".indexOf(c) < 0) {
                throw notANumber();
            }
            plain[length++] = c == point ? '.' : c;
        }
        return Decimal.parse(plain, 0, length);
    }

    /** People type a space or an apostrophe for whichever of their kind the locale has. */
    private boolean separates(char c) {
        return c == separator || c == ' ' || c == '\u00A0' || c == '\u202F' || (c == '\'' && separator == '\u2019');
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private BadValueException notANumber() {
        return new BadValueException("is not a number in --locale " + locale.toLanguageTag() + ", which writes -1"
                + separator + "234" + point + "5");
    }
}
