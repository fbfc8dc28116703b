package io.mullion.table.expr;

import io.mullion.table.error.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word or a sign of an expression.
 *
 * @param text without any quotes
 */
record Token(Kind kind, String text, FlagLocation location) {
    enum Kind {
        NUMBER,
        TEXT,
        WORD,
        QUOTED_NAME,
        SIGN,
        END
    }

    /** The longer ones come first. */
    private static final List<String> SIGNS =
            List.of("<=", ">=", "<>", "!=", "==", "||", "::", "<", ">", "=", "+", "-", "*", "/", "%", "(", ")", ",");

    private static final Pattern NUMBER = Pattern.compile("([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?");

    private static final Pattern DATE = Pattern.compile("[0-9]{4}-[01][0-9]-[0-3][0-9]");

    /** Whether it is this sign, or this word in any letter case. */
    boolean is(String spelling) {
        return (kind == Kind.WORD || kind == Kind.SIGN) && text.equalsIgnoreCase(spelling);
    }

    /** Splits a value from a place on. The last token is its end. */
    static List<Token> split(FlagLocation start) {
        String value = start.value();
        List<Token> tokens = new ArrayList<>();
        for (int at = start.at(); at < value.length(); ) {
            at = Character.isWhitespace(value.charAt(at)) ? at + 1 : read(start.moveTo(at), tokens);
        }
        tokens.add(new Token(Kind.END, "", start.moveTo(value.length())));
        return tokens;
    }

    /** Adds one token, and returns the index after it. */
    private static int read(FlagLocation location, List<Token> tokens) {
        String value = location.value();
        int from = location.at();
        int first = value.codePointAt(from);
        if (first == '\'' || first == '"') {
            return readQuoted(location, (char) first, tokens);
        }
        if (DATE.matcher(value).region(from, value.length()).lookingAt()) {
            throw location.refuse("without quotes, this date would be a subtraction. Put it in 'single quotes'. To"
                    + " subtract, put spaces around the minus signs.");
        }
        Matcher number = NUMBER.matcher(value).region(from, value.length());
        if (number.lookingAt()) {
            if (endOfWord(value, number.end()) > number.end()) {
                throw location.refuse("this is not a number. Write numbers like 1234.5, without a unit,"
                        + " and put a column whose name starts with a digit in double quotes.");
            }
            tokens.add(new Token(Kind.NUMBER, number.group(), location));
            return number.end();
        }
        int end = endOfWord(value, from);
        if (end > from) {
            tokens.add(new Token(Kind.WORD, value.substring(from, end), location));
            return end;
        }
        if (value.startsWith("--", from) || value.startsWith("/*", from)) {
            throw location.refuse(
                    "in SQL this starts a comment, and expressions have none. Take it out, or add a space.");
        }
        for (String sign : SIGNS) {
            if (value.startsWith(sign, from)) {
                tokens.add(new Token(Kind.SIGN, sign, location));
                return from + sign.length();
            }
        }
        throw location.refuse(Text.quote(Character.toString(first)) + " has no meaning here. " + insteadOf(first));
    }

    private static String insteadOf(int sign) {
        return switch (sign) {
            case '&' -> "Write \"and\" between conditions.";
            case '|' -> "Write \"or\" between conditions, or || to join texts.";
            case '!' -> "Write != to compare, or \"not\" before a condition.";
            case ':' ->
                "In an expression, an aggregate is a function, as in total=sum(x). A time stands in 'single quotes'.";
            case '^' -> "Write pow(x, y).";
            case '~' -> "Use \"like\" or regexp_matches(text, 'pattern').";
            default -> "Put text in 'single quotes', or the name of a column in \"double quotes\".";
        };
    }

    private static int endOfWord(String value, int from) {
        int at = from;
        while (at < value.length()) {
            int c = value.codePointAt(at);
            if (!(Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c))
                    && "@$.".indexOf(c) < 0) {
                break;
            }
            at += Character.charCount(c);
        }
        return at;
    }

    /** A quote that is doubled stands for itself. */
    private static int readQuoted(FlagLocation location, char quote, List<Token> tokens) {
        String value = location.value();
        var text = new StringBuilder();
        for (int at = location.at() + 1; at < value.length(); at++) {
            if (value.charAt(at) == quote && (++at == value.length() || value.charAt(at) != quote)) {
                tokens.add(new Token(quote == '"' ? Kind.QUOTED_NAME : Kind.TEXT, text.toString(), location));
                return at;
            }
            text.append(value.charAt(at));
        }
        throw location.refuse("this quote is never closed. To put a quote into a text, write it twice.");
    }
}
