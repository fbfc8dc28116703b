package io.mullion.table.log;

import io.mullion.table.input.Field;
import io.mullion.table.input.RowFlaw;
import io.mullion.table.value.TextNormalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lines of {@code key=value}, in which a value with spaces is quoted as in JSON, and a bare key is {@code true}. A line
 * is a row if it has a pair, with only names before the first. That sets the lines of a stack trace apart.
 */
@SuppressWarnings("StaticAssignmentOfThrowable") // A flaw has no stack trace, and never changes.
final class LogfmtSplitter implements LineSplitter {
    private static final RowFlaw NO_PAIRS =
            new RowFlaw(RowFlaw.Kind.UNMATCHED, "is not logfmt, which has pairs like key=value");
    private static final RowFlaw BAD_QUOTE = new RowFlaw(
            RowFlaw.Kind.UNMATCHED, "is not logfmt, since a quote is never closed or has no space after it");
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";

    private final Field[] fields;
    private final char[][] spellings;

    /** By field, whether this line has spelled it as the flags do. */
    private final boolean[] exact;

    /** By field, whether this line has given it two values. */
    private final boolean[] doubled;

    /** Null unless the keys are being listed. */
    private @Nullable List<String> names;

    LogfmtSplitter(List<Field> used) {
        fields = used.toArray(Field[]::new);
        spellings = used.stream().map(field -> field.name.toCharArray()).toArray(char[][]::new);
        exact = new boolean[fields.length];
        doubled = new boolean[fields.length];
    }

    @Override
    public boolean hasAllFields() {
        return false;
    }

    @Override
    public List<String> namesIn(LogLine line) {
        List<String> found = new ArrayList<>();
        var copy = new LogLine(fields.length);
        copy.load(line.text(0, line.length));
        names = found;
        RowFlaw unused = split(copy);
        names = null;
        return found;
    }

    @Override
    public @Nullable RowFlaw split(LogLine line) {
        Arrays.fill(exact, false);
        Arrays.fill(doubled, false);
        boolean hasPair = false;
        for (int key = line.afterSpaces(0); key < line.length; ) {
            int keyEnd = line.has(key, '"') ? afterQuoted(line, key) : afterKey(line, key);
            boolean isPair = keyEnd > key && line.has(keyEnd, '=');
            if (!hasPair && (keyEnd <= key || !(isName(line, key, keyEnd) || (isPair && line.has(key, '"'))))) {
                return NO_PAIRS;
            }
            int end = keyEnd >= 0 && line.has(keyEnd, '=') ? afterValue(line, keyEnd + 1) : keyEnd;
            if (end < 0 || (end < line.length && !line.isSpace(end))) {
                return BAD_QUOTE;
            }
            hasPair |= isPair;
            if (isPair && line.has(key, '"')) {
                offer(line, key + 1, keyEnd - 1, keyEnd + 1, end);
            } else if (keyEnd > key) {
                offer(line, key, keyEnd, isPair ? keyEnd + 1 : -1, end);
            }
            key = line.afterSpaces(end);
        }
        return hasPair ? firstDoubled() : NO_PAIRS;
    }

    private static int afterKey(LogLine line, int from) {
        int at = from;
        while (at < line.length && line.chars[at] != '=' && !line.isSpace(at)) {
            at++;
        }
        return at;
    }

    private static int afterValue(LogLine line, int from) {
        return line.has(from, '"') ? afterQuoted(line, from) : line.afterWord(from);
    }

    private static int afterQuoted(LogLine line, int open) {
        int close = line.nextQuote(open + 1);
        return close < 0 ? -1 : close + 1;
    }

    private static boolean isName(LogLine line, int from, int to) {
        for (int at = from; at < to; at++) {
            if (!Character.isLetterOrDigit(line.chars[at]) && "_.-/@#".indexOf(line.chars[at]) < 0) {
                return false;
            }
        }
        return true;
    }

    /** @param value negative for a bare key */
    private void offer(LogLine line, int key, int keyEnd, int value, int valueEnd) {
        if (names != null) {
            names.add(line.text(key, keyEnd));
        }
        for (int field = 0; field < fields.length; field++) {
            char[] spelling = spellings[field];
            boolean isExact = keyEnd - key == spelling.length
                    && Arrays.equals(line.chars, key, keyEnd, spelling, 0, spelling.length);
            if (!isExact && (exact[field] || !isAlike(line, key, keyEnd, fields[field].folded))) {
                continue;
            }
            int earlier = line.starts[field];
            int earlierEnd = line.ends[field];
            setValue(line, field, value, valueEnd);
            if (isExact && !exact[field]) {
                exact[field] = true;
                doubled[field] = false;
            } else if (earlier != LogLine.ABSENT) {
                doubled[field] |= !Arrays.equals(
                        line.chars, earlier, earlierEnd, line.chars, line.starts[field], line.ends[field]);
            }
        }
    }

    /** As {@link TextNormalizer#fold} would say, but without making a string of a key in ASCII. */
    private static boolean isAlike(LogLine line, int from, int to, String folded) {
        for (int at = from; at < to; at++) {
            char c = line.chars[at];
            if (c > '~' || (at + 1 < to && line.chars[at + 1] > '~')) {
                return TextNormalizer.fold(line.text(from, to)).equals(folded);
            }
            if (at - from == folded.length() || Character.toLowerCase(c) != folded.charAt(at - from)) {
                return false;
            }
        }
        return to - from == folded.length();
    }

    private static void setValue(LogLine line, int field, int from, int to) {
        int start = line.used;
        if (from < 0) {
            line.append("true");
            line.set(field, start, line.used);
        } else if (from == to || !line.has(from, '"')) {
            line.set(field, from, to);
        } else if (line.indexOf('\\', from, to) < 0) {
            line.set(field, from + 1, to - 1);
        } else {
            appendUnescaped(line, from + 1, to - 1);
            line.set(field, start, line.used);
        }
    }

    /** A backslash that starts no escape is text, as in a path of Windows. */
    private static void appendUnescaped(LogLine line, int from, int to) {
        for (int at = from; at < to; ) {
            int escape = line.has(at, '\\') ? ESCAPES.indexOf(line.chars[at + 1]) : -1;
            if (escape >= 0) {
                line.append(ESCAPED.charAt(escape));
                at += 2;
            } else if (line.has(at, '\\')
                    && line.has(at + 1, 'u')
                    && at + 6 <= to
                    && isHex(line.text(at + 2, at + 6))) {
                line.append((char) HexFormat.fromHexDigits(line.text(at + 2, at + 6)));
                at += 6;
            } else {
                line.append(line.chars[at++]);
            }
        }
    }

    private static boolean isHex(String digits) {
        return digits.chars().allMatch(HexFormat::isHexDigit);
    }

    private @Nullable RowFlaw firstDoubled() {
        for (int field = 0; field < fields.length; field++) {
            if (doubled[field]) {
                return RowFlaw.inColumn(
                        RowFlaw.Kind.VALUE,
                        fields[field].name,
                        "the line gives this key two values. To choose between them, read the log with --pattern");
            }
        }
        return null;
    }
}
