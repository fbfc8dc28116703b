package io.mullion.table.expr;

import static io.mullion.table.expr.DataType.CONDITION;
import static io.mullion.table.expr.DataType.NUMBER;
import static io.mullion.table.expr.DataType.TEXT;

import io.mullion.table.error.BadValueException;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** The functions of texts. They count in code points, from 1. */
enum TextFunction implements ScalarFunction {
    LENGTH(NUMBER, 1, TEXT),
    LOWER(TEXT, 1, TEXT),
    UPPER(TEXT, 1, TEXT),
    TRIM(TEXT, 1, TEXT, TEXT),
    LTRIM(TEXT, 1, TEXT, TEXT),
    RTRIM(TEXT, 1, TEXT, TEXT),
    LEFT(TEXT, 2, TEXT, NUMBER),
    RIGHT(TEXT, 2, TEXT, NUMBER),
    SUBSTR(TEXT, 2, TEXT, NUMBER, NUMBER),
    SUBSTRING(TEXT, 2, TEXT, NUMBER, NUMBER),
    LPAD(TEXT, 3, TEXT, NUMBER, TEXT),
    REPLACE(TEXT, 3, TEXT, TEXT, TEXT),
    SPLIT_PART(TEXT, 3, TEXT, TEXT, NUMBER),
    STRPOS(NUMBER, 2, TEXT, TEXT),
    CONTAINS(CONDITION, 2, TEXT, TEXT),
    STARTS_WITH(CONDITION, 2, TEXT, TEXT),
    ENDS_WITH(CONDITION, 2, TEXT, TEXT);

    @SuppressWarnings("ImmutableEnumChecker") // Its list is one of List.of.
    private final Signature signature;

    TextFunction(DataType result, int least, DataType... parameters) {
        this.signature = new Signature(result, least, parameters);
    }

    @Override
    public Signature signature() {
        return signature;
    }

    @Override
    public Body bind(List<Term> arguments) {
        return switch (this) {
            case LENGTH -> a -> length(a.text(0));
            case LOWER -> a -> lower(a.text(0));
            case UPPER -> a -> mapped(a.text(0), Character::toUpperCase);
            case TRIM -> a -> trim(a, true, true);
            case LTRIM -> a -> trim(a, true, false);
            case RTRIM -> a -> trim(a, false, true);
            case LEFT -> a -> slice(a.text(0), 0, a.whole(1) < 0 ? length(a.text(0)) + a.whole(1) : a.whole(1));
            case RIGHT ->
                a -> slice(a.text(0), a.whole(1) < 0 ? -a.whole(1) : length(a.text(0)) - a.whole(1), Integer.MAX_VALUE);
            case SUBSTR, SUBSTRING -> a -> substring(a.text(0), a.whole(1), a.has(2) ? a.whole(2) : 1L << 32);
            case LPAD -> a -> padded(a.text(0), a.whole(1), a.text(2));
            case REPLACE -> a -> replace(a.text(0), a.text(1), a.text(2));
            case SPLIT_PART -> a -> part(a.text(0), a.text(1), a.whole(2));
            case STRPOS -> a -> position(a.text(0), a.text(1));
            case CONTAINS -> a -> a.text(0).contains(a.text(1));
            case STARTS_WITH -> a -> a.text(0).startsWith(a.text(1));
            case ENDS_WITH -> a -> a.text(0).endsWith(a.text(1));
        };
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    static String lower(String text) {
        return mapped(text, Character::toLowerCase);
    }

    /** Maps each character to one character, whatever its neighbours and the locale. */
    private static String mapped(String text, IntUnaryOperator mapping) {
        var result = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            result.appendCodePoint(mapping.applyAsInt(text.codePointAt(at)));
        }
        return result.toString();
    }

    private static String trim(FunctionArguments a, boolean left, boolean right) {
        String text = a.text(0);
        IntPredicate goes =
                a.has(1) ? c -> a.text(1).indexOf(c) >= 0 : c -> Character.getType(c) == Character.SPACE_SEPARATOR;
        int from = 0;
        int to = text.length();
        while (left && from < to && goes.test(text.codePointAt(from))) {
            from = text.offsetByCodePoints(from, 1);
        }
        while (right && to > from && goes.test(text.codePointBefore(to))) {
            to = text.offsetByCodePoints(to, -1);
        }
        return text.substring(from, to);
    }

    /** Takes bounds that count from 0, and may lie outside the text. */
    private static String slice(String text, long from, long to) {
        int length = length(text);
        int first = (int) Math.max(0, Math.min(from, length));
        int last = (int) Math.max(first, Math.min(to, length));
        int start = text.offsetByCodePoints(0, first);
        return text.substring(start, text.offsetByCodePoints(start, last - first));
    }

    /** A negative start counts from the end, and a negative count goes backwards. */
    private static String substring(String text, long start, long count) {
        long from = start < 0 ? length(text) + start : start - 1;
        return count < 0 ? slice(text, from + count, from) : slice(text, from, from + count);
    }

    private static String padded(String text, long wanted, String padding) {
        long lacking = wanted - length(text);
        if (lacking <= 0) {
            return slice(text, 0, wanted);
        }
        if (padding.isEmpty()) {
            throw new BadValueException("has nothing to pad with. Give it a character, as in lpad(x, 2, '0')");
        }
        FunctionCall.checkLength(wanted);
        return slice(padding.repeat((int) lacking / length(padding) + 1), 0, lacking) + text;
    }

    private static String replace(String text, String old, String replacement) {
        if (old.isEmpty()) {
            return text;
        }
        long length = text.length();
        for (int at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + old.length())) {
            length += replacement.length() - old.length();
        }
        FunctionCall.checkLength(length);
        return text.replace(old, replacement);
    }

    /** A negative index counts from the last part. Without a separator, each character is a part. */
    private static String part(String text, String separator, long index) {
        if (separator.isEmpty()) {
            return substring(text, index, 1);
        }
        long wanted = index;
        if (index < 0) {
            wanted += 2;
            for (int at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + separator.length())) {
                wanted++;
            }
        }
        int from = 0;
        for (long part = 1; part < wanted && from >= 0; part++) {
            int at = text.indexOf(separator, from);
            from = at < 0 ? -1 : at + separator.length();
        }
        if (wanted < 1 || from < 0) {
            return "";
        }
        int to = text.indexOf(separator, from);
        return text.substring(from, to < 0 ? text.length() : to);
    }

    private static int position(String text, String sought) {
        int at = text.indexOf(sought);
        return at < 0 ? 0 : text.codePointCount(0, at) + 1;
    }
}
