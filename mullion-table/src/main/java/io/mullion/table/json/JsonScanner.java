package io.mullion.table.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.table.input.ByteWords;
import io.mullion.table.input.RowScanner;
import io.mullion.table.value.TextNormalizer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields of plain JSON rows: one object on a line, in which each used field comes once, spelled as before,
 * and without an escape. {@link JsonFileParser} reads all other rows.
 */
final class JsonScanner extends RowScanner {
    private static final int NOT_PLAIN = -1;
    private static final int DEEPEST = 50;
    private static final int LONGEST_NAME = 200;
    private static final int MOST_NAMES = 1000;
    private static final long QUOTES = ByteWords.repeat('"');
    private static final long BACKSLASHES = ByteWords.repeat('\\');
    private static final long CONTROLS = ByteWords.repeat(' ');
    private static final byte[][] WORDS = {"null".getBytes(UTF_8), "true".getBytes(UTF_8), "false".getBytes(UTF_8)};

    /**
     * @param folded the {@linkplain TextNormalizer#fold folded} name of each field
     * @param spellings how this input spells each; empty for one that it has not had yet
     */
    record Shape(List<String> folded, List<String> spellings, Charset charset) implements RowShape {
        @Override
        public RowScanner newScanner(Spans spans) {
            return new JsonScanner(this, spans);
        }
    }

    /** A name at one place in an object. */
    private final class Name {
        final String path;

        /** With the quote that closes it. */
        final byte[] quoted;

        final int field;
        final boolean plain;
        final boolean leadsOn;
        final Map<String, Name> children = new HashMap<>();

        /** What came last time: first inside it, and after it. Rows mostly have their names in one order. */
        @Nullable
        Name first;

        @Nullable
        Name next;

        Name(String path, byte[] quoted) {
            String folded = TextNormalizer.fold(path);
            this.path = path;
            this.quoted = quoted;
            this.field = shape.folded.indexOf(folded);
            this.plain = field < 0
                    || (field == shape.folded.lastIndexOf(folded)
                            && !path.isEmpty()
                            && shape.spellings.get(field).equals(path));
            this.leadsOn = shape.folded.stream().anyMatch(name -> name.startsWith(folded + "."));
        }
    }

    private final Shape shape;
    private final Spans spans;
    private final Name root;
    private final boolean[] seen;
    private int names;
    private boolean escaped;

    private JsonScanner(Shape shape, Spans spans) {
        this.shape = shape;
        this.spans = spans;
        this.root = new Name("", new byte[0]);
        this.seen = new boolean[shape.folded.size()];
    }

    @Override
    protected int scan(byte[] bytes, int from, int end) {
        spans.beyondAscii = false;
        for (int field = 0; field < seen.length; field++) {
            seen[field] = false;
            spans.starts[field] = -1;
        }
        spans.from = skipSpaces(bytes, from);
        spans.to = bytes[spans.from] == '{' ? object(bytes, spans.from, root, 1) : NOT_PLAIN;
        int at = spans.to == NOT_PLAIN ? from : skipSpaces(bytes, spans.to);
        at += bytes[at] == '\r' ? 1 : 0;
        lines = spans.to != NOT_PLAIN && bytes[at] == '\n' ? 1 : 0;
        return lines > 0 ? at + 1 : ByteWords.afterLine(bytes, from, end);
    }

    private static int skipSpaces(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] == ' ' || bytes[at] == '\t') {
            at++;
        }
        return at;
    }

    /**
     * Each of these methods takes where something starts, and returns the place after it. No field lies inside a null
     * parent.
     */
    private int object(byte[] bytes, int brace, @Nullable Name parent, int depth) {
        int at = skipSpaces(bytes, brace + 1);
        if (bytes[at] == '}') {
            return at + 1;
        }
        Name before = null;
        while (bytes[at] == '"') {
            Name name = parent == null ? null : before == null ? parent.first : before.next;
            if (name != null && isAt(name.quoted, bytes, at + 1)) {
                at += 1 + name.quoted.length;
            } else {
                int after = string(bytes, at);
                if (after == NOT_PLAIN || escaped || after - at > LONGEST_NAME) {
                    return NOT_PLAIN;
                }
                name = parent == null ? null : lookUp(parent, before, Arrays.copyOfRange(bytes, at + 1, after));
                at = after;
            }
            at = skipSpaces(bytes, at);
            at = bytes[at] == ':' ? member(bytes, skipSpaces(bytes, at + 1), name, depth) : NOT_PLAIN;
            if (at == NOT_PLAIN) {
                return NOT_PLAIN;
            }
            at = skipSpaces(bytes, at);
            if (bytes[at] != ',') {
                return bytes[at] == '}' ? at + 1 : NOT_PLAIN;
            }
            at = skipSpaces(bytes, at + 1);
            before = name;
        }
        return NOT_PLAIN;
    }

    /** The line feed at the end of the bytes matches no word, so this never runs past them. */
    private static boolean isAt(byte[] word, byte[] bytes, int at) {
        for (int i = 0; i < word.length; i++) {
            if (bytes[at + i] != word[i]) {
                return false;
            }
        }
        return true;
    }

    private Name lookUp(Name parent, @Nullable Name before, byte[] quoted) {
        String text = new String(quoted, 0, quoted.length - 1, shape.charset);
        Name name = parent.children.get(text);
        if (name == null) {
            name = new Name(parent.equals(root) ? text : parent.path + "." + text, quoted);
            // Names may be data, such as ids. One that is no text must be checked each time that it comes.
            if (names == MOST_NAMES || !Arrays.equals((text + '"').getBytes(shape.charset), quoted)) {
                return name;
            }
            names++;
            parent.children.put(text, name);
        }
        if (before == null) {
            parent.first = name;
        } else {
            before.next = name;
        }
        return name;
    }

    private int member(byte[] bytes, int from, @Nullable Name name, int depth) {
        if (name == null || name.field < 0) {
            return value(bytes, from, name != null && name.leadsOn ? name : null, depth);
        }
        int field = name.field;
        byte first = bytes[from];
        if (!name.plain || seen[field] || first == '{' || first == '[') {
            return NOT_PLAIN;
        }
        seen[field] = true;
        int after = value(bytes, from, null, depth);
        boolean quoted = first == '"';
        if (first != 'n') {
            spans.starts[field] = quoted ? from + 1 : from;
            spans.ends[field] = quoted ? after - 1 : after;
            spans.jsonNumbers[field] = !quoted && first <= '9';
        }
        return quoted && escaped ? NOT_PLAIN : after;
    }

    private int value(byte[] bytes, int from, @Nullable Name name, int depth) {
        byte first = bytes[from];
        if (first == '"') {
            return string(bytes, from);
        }
        return first == '-' || isDigit(first) ? number(bytes, from) : otherValue(bytes, from, name, depth);
    }

    private int otherValue(byte[] bytes, int from, @Nullable Name name, int depth) {
        if (bytes[from] == '{' || bytes[from] == '[') {
            return depth == DEEPEST
                    ? NOT_PLAIN
                    : bytes[from] == '{' ? object(bytes, from, name, depth + 1) : array(bytes, from, depth + 1);
        }
        for (byte[] word : WORDS) {
            if (isAt(word, bytes, from)) {
                return from + word.length;
            }
        }
        return NOT_PLAIN;
    }

    private int array(byte[] bytes, int bracket, int depth) {
        int at = skipSpaces(bytes, bracket + 1);
        if (bytes[at] == ']') {
            return at + 1;
        }
        while ((at = value(bytes, at, null, depth)) != NOT_PLAIN) {
            at = skipSpaces(bytes, at);
            if (bytes[at] != ',') {
                return bytes[at] == ']' ? at + 1 : NOT_PLAIN;
            }
            at = skipSpaces(bytes, at + 1);
        }
        return NOT_PLAIN;
    }

    private int string(byte[] bytes, int quote) {
        escaped = false;
        int at = quote + 1;
        while (at != NOT_PLAIN) {
            long word = ByteWords.word(bytes, at);
            long marks = (ByteWords.equal(word, QUOTES)
                            | ByteWords.equal(word, BACKSLASHES)
                            | ByteWords.belowOrHigh(word, CONTROLS))
                    & ByteWords.HIGH_BITS;
            at += ByteWords.first(marks);
            if (marks != 0) {
                if (bytes[at] == '"') {
                    return at + 1;
                }
                at = afterMark(bytes, at);
            }
        }
        return NOT_PLAIN;
    }

    private int afterMark(byte[] bytes, int at) {
        if (bytes[at] != '\\') {
            spans.beyondAscii = true;
            return bytes[at] < 0 ? at + 1 : NOT_PLAIN;
        }
        escaped = true;
        if (bytes[at + 1] != 'u') {
            return "\"\\/bfnrt".indexOf(bytes[at + 1]) >= 0 ? at + 2 : NOT_PLAIN;
        }
        for (int i = at + 2; i < at + 6; i++) {
            if (!HexFormat.isHexDigit(bytes[i])) {
                return NOT_PLAIN;
            }
        }
        return at + 6;
    }

    private static int number(byte[] bytes, int from) {
        int at = bytes[from] == '-' ? from + 1 : from;
        at = bytes[at] == '0' ? at + 1 : digits(bytes, at);
        if (at != NOT_PLAIN && bytes[at] == '.') {
            at = digits(bytes, at + 1);
        }
        if (at != NOT_PLAIN && (bytes[at] == 'e' || bytes[at] == 'E')) {
            at = digits(bytes, bytes[at + 1] == '-' || bytes[at + 1] == '+' ? at + 2 : at + 1);
        }
        return at;
    }

    private static int digits(byte[] bytes, int from) {
        int at = from;
        while (isDigit(bytes[at])) {
            at++;
        }
        return at > from ? at : NOT_PLAIN;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
