package io.mullion.cli.input;

import io.mullion.cli.error.BadValueException;
import io.mullion.cli.error.DataException;
import io.mullion.cli.error.Text;
import io.mullion.cli.row.Columns;
import io.mullion.cli.row.Key;
import io.mullion.cli.row.Row;
import io.mullion.cli.spec.InputSpec;
import io.mullion.cli.value.Decimal;
import io.mullion.cli.value.Missing;
import io.mullion.cli.value.TimeParser;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts the used fields of one row after another, whatever the format, straight from the parser's buffer.
 *
 * <p>A bad value is reported only when its row is built: by then the format has had its say on the row as a whole,
 * which may be blank, or have its fields shifted.
 */
final class RowBuilder {
    private static final Key EMPTY_KEY = new Key("");

    private final Columns columns;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final TimeParser times;
    private final KeyCache keyCache = new KeyCache();

    private final Key[] keyParts;
    private @Nullable Decimal[] numbers;
    private @Nullable String[] texts;
    private long position;
    private long time;
    private boolean hasTime;
    private @Nullable String problem;

    RowBuilder(InputSpec spec) {
        columns = spec.columns();
        times = new TimeParser(spec.timeFormat(), spec.zone());
        keyParts = new Key[columns.keys().size()];
        numbers = new Decimal[columns.numbers().size()];
        texts = new String[columns.texts().size()];
        List<String> timeColumn = columns.time() == null ? List.of() : List.of(columns.time());
        for (List<String> role : List.of(timeColumn, columns.keys(), columns.numbers(), columns.texts())) {
            for (String name : role) {
                fields.put(name, new Field(name, columns));
            }
        }
    }

    Collection<Field> fields() {
        return fields.values();
    }

    /** Null if the run does not use this column. */
    @Nullable
    Field field(String name) {
        return fields.get(name);
    }

    /** How many rows have been built. */
    long position() {
        return position;
    }

    /** Starts a row in which every value is missing and every key is empty. */
    void begin() {
        Arrays.fill(keyParts, EMPTY_KEY);
        if (numbers.length > 0) {
            numbers = new Decimal[numbers.length];
        }
        if (texts.length > 0) {
            texts = new String[texts.length];
        }
        hasTime = false;
        problem = null;
    }

    void set(Field field, char[] text, int from, int to) {
        field.lastRow = position;
        int start = Spaces.start(text, from, to);
        int end = Spaces.end(text, start, to);
        if (field.key >= 0) {
            keyParts[field.key] = keyCache.get(text, start, end);
        }
        try {
            if (field.isTime) {
                time = times.parse(text, start, end);
                hasTime = true;
            }
            if (field.number >= 0 && !Missing.matches(text, start, end)) {
                numbers[field.number] = Decimal.parse(text, start, end);
            }
            if (field.text >= 0 && !Missing.matches(text, start, end)) {
                texts[field.text] = new String(text, start, end - start);
            }
        } catch (BadValueException e) {
            refuse(field.name, Text.quote(new String(text, from, to - from)) + " " + e.getMessage());
        }
    }

    /** Marks the row as bad. Its first problem is the one reported. */
    void refuse(String column, String complaint) {
        if (problem == null) {
            problem = "column " + Text.quote(column) + ": " + complaint + ".";
        }
    }

    Row build(String source, long line, String original) {
        if (!hasTime && columns.time() != null) {
            refuse(columns.time(), "the time is absent or null. Every row needs one");
        }
        if (problem != null) {
            throw new DataException(source + ", line " + line + ", " + problem);
        }
        return new Row(position++, time, key(), numbers, texts, original);
    }

    private Key key() {
        if (keyParts.length <= 1) {
            return keyParts.length == 0 ? Key.NONE : keyParts[0];
        }
        var parts = new String[keyParts.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = keyParts[i].part(0);
        }
        return new Key(parts);
    }
}
