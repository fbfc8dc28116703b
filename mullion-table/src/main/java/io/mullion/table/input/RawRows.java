package io.mullion.table.input;

import io.mullion.table.value.Spaces;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of one input, of which only the used fields are kept, still as text. */
public final class RawRows {
    private static final int ROWS = 2048;

    /** A batch with this much text is full too, so that long fields cannot fill the heap. */
    private static final int CHARS = 128 * 1024;

    /** The position of the first row, over all inputs. */
    long firstPosition;

    String source = "";

    /** Whether semicolons separate the input's columns. */
    boolean semicolons;

    /** How many lines stand above the input's header. */
    int titleLines;

    /** Whether they are from a typed file, which has no lines. */
    boolean typed;
    /** Whether the time is ISO 8601, whatever {@code --time-format} says. */
    boolean typedTime;

    /** The plain rows that follow these, if any. */
    @Nullable
    public PlainRun plain;

    char[] text;
    public int size;
    final long[] lines = new long[ROWS];
    final String[] originals = new String[ROWS];

    /** For each row, what the format has found wrong with it. */
    final @Nullable RowFlaw[] flaws = new RowFlaw[ROWS + 1];

    private final int fields;

    /** For each row and field, where its text starts and ends. An absent field starts at 0. */
    private final int[] spans;

    /** By the start of a span: those that JSON has written as numbers, not as strings. */
    private final BitSet jsonNumbers = new BitSet();

    private int used = 1;
    private int rowStart = 1;
    private long originalChars;

    RawRows(int fields) {
        this.fields = fields;

        this.spans = new int[(ROWS + 1) * fields * 2];
        this.text = new char[1024];
    }

    /** Forgets the fields of a row that was begun but not ended. */
    void begin() {
        if (used > rowStart || flaws[size] != null) {
            Arrays.fill(spans, span(size, 0), span(size + 1, 0), 0);
            flaws[size] = null;
            jsonNumbers.clear(rowStart, used);
            used = rowStart;
        }
    }

    private int span(int row, int field) {
        return (row * fields + field) * 2;
    }

    void set(int field, char[] chars, int from, int to) {
        int end = used + to - from;
        if (end >= text.length) {
            text = Arrays.copyOf(text, 2 * end);
        }
        System.arraycopy(chars, from, text, used, to - from);
        int span = span(size, field);
        spans[span] = used;
        spans[span + 1] = end;
        // One more, so that an empty field also shows that its row has begun.
        used = end + 1;
    }

    /** Says that JSON has written the field, which has just been set, as a number. */
    void markJsonNumber(int field) {
        jsonNumbers.set(start(size, field));
    }

    void unset(int field) {
        Arrays.fill(spans, span(size, field), span(size, field + 1), 0);
    }

    void end(String rowSource, long line, String original) {
        if (size == 0) {
            source = rowSource;
        }
        lines[size] = line;
        originals[size++] = original;
        originalChars += original.length();
        rowStart = used;
    }

    boolean isFull() {
        return size == ROWS || used + originalChars / 4 > CHARS;
    }

    /** Makes an empty batch follow this one, and take over the row that has been begun. */
    void continueIn(RawRows next) {
        next.firstPosition = firstPosition + size + (plain == null ? 0 : plain.rows + plain.filtered);
        next.semicolons = semicolons;
        next.titleLines = titleLines;
        next.typed = typed;
        next.typedTime = typedTime;
        for (int field = 0; field < fields; field++) {
            if (start(size, field) > 0) {
                next.set(field, text, start(size, field), end(size, field));
                next.jsonNumbers.set(next.start(0, field), isJsonNumber(size, field));
            }
        }
        next.flaws[0] = flaws[size];
    }

    /** Names a row for a message. The unit is that of text, such as "line". */
    String place(int row, String unit) {
        return (typed ? "row" : unit) + " " + lines[row];
    }

    /** Where a field's text starts, or 0 if the row does not have the field. */
    int start(int row, int field) {
        return spans[span(row, field)];
    }

    int end(int row, int field) {
        return spans[span(row, field) + 1];
    }

    boolean isJsonNumber(int row, int field) {
        return jsonNumbers.get(start(row, field));
    }

    /** A field without the spaces around it. */
    String string(int row, int field) {
        return Spaces.trim(new String(text, start(row, field), end(row, field) - start(row, field)));
    }

    void clear() {
        plain = null;
        jsonNumbers.clear();
        Arrays.fill(spans, 0, span(size + 1, 0), 0);
        Arrays.fill(flaws, 0, size + 1, null);
        size = 0;
        used = 1;
        rowStart = 1;
        originalChars = 0;
    }
}
