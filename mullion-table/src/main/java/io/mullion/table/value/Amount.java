package io.mullion.table.value;

import java.util.Currency;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A number that is written with a currency, in accounting brackets, or both.
 *
 * @param number its sign and its digits, still with the separators of its locale
 * @param currency as it is written; empty if there is none
 */
public record Amount(String number, String currency) {

    /** Null unless the text is such an amount. One that starts and ends with a digit costs two comparisons. */
    public static @Nullable Amount of(char[] text, int from, int to) {
        if (to - from < 2 || (isDigit(text[to - 1]) && (isDigit(text[from]) || isNegative(text, from)))) {
            return null;
        }
        return Grammar.parse(text, from, to);
    }

    private static boolean isNegative(char[] text, int from) {
        return text[from] == '-' && isDigit(text[from + 1]);
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** A class of its own, so that only a run with amounts loads the JDK's currencies. */
    private static final class Grammar {
        private static final int LONGEST_MARGIN = 12;

        /** The countries that are written beside a currency sign. Any other letters, as in M€, may be a magnitude. */
        private static final String COUNTRY = "(?:US|AR|AU?|CL|CN|COL?|CA?|EC|HK|JP|MX|NT|NZ|RD?|SG?)?";

        /** A sign, perhaps with its country as in US$, or a code that does not touch the digits. A cent is a unit. */
        private static final Pattern CURRENCY =
                Pattern.compile(COUNTRY + "[\\p{Sc}&&[^¢￠₥]]" + COUNTRY + "|(?<!#)(?<code>[A-Z]{3})(?!#)");

        /** What may be left around the digits, which are #, without the currency and the spaces. */
        private static final Set<String> POSITIVE = Set.of("#", "+#");

        private static final Set<String> NEGATIVE = Set.of("-#", "\u2212#", "(#)");

        private static final Set<String> CODES = Currency.getAvailableCurrencies().stream()
                .map(Currency::getCurrencyCode)
                .collect(Collectors.toSet());

        static @Nullable Amount parse(char[] text, int from, int to) {
            int start = from;
            int end = to;
            while (start < to && !isDigit(text[start]) && text[start] != '.' && text[start] != ',') {
                start++;
            }
            while (end > start && !isDigit(text[end - 1])) {
                end--;
            }
            if (start == end || start - from > LONGEST_MARGIN || to - end > LONGEST_MARGIN) {
                return null;
            }
            String margins = new String(text, from, start - from) + '#' + new String(text, end, to - end);
            Matcher matcher = CURRENCY.matcher(margins);
            String currency = matcher.find() ? matcher.group() : "";
            if (!currency.isEmpty()) {
                if (matcher.group("code") != null && !CODES.contains(currency)) {
                    return null;
                }
                margins = margins.substring(0, matcher.start()) + margins.substring(matcher.end());
            }
            String shape = withoutSpaces(margins);
            boolean negative = NEGATIVE.contains(shape);
            if (currency.isEmpty() ? !shape.equals("(#)") : !negative && !POSITIVE.contains(shape)) {
                return null;
            }
            return new Amount((negative ? "-" : "") + new String(text, start, end - start), currency);
        }

        private static String withoutSpaces(String text) {
            return text.replace(" ", "").replace("\u00A0", "").replace("\u202F", "");
        }
    }
}
