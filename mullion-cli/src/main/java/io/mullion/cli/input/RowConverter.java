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
import org.jspecify.annotations.Nullable;

/** Turns the text of the used fields into keys, times and numbers. */
final class RowConverter {
    private static final Key EMPTY_KEY = new Key("");
    private static final Decimal[] NO_NUMBERS = {};
    private static final String[] NO_TEXTS = {};

    private final Field[] fields;
    private final TimeParser times;
    private final KeyCache keyCache = new KeyCache();
    private final int keyCount;
    private final int numberCount;
    private final int textCount;

    RowConverter(InputSpec spec) {
        Columns columns = spec.columns();
        fields = Field.allOf(columns).toArray(new Field[0]);
        times = new TimeParser(spec.timeFormat(), spec.zone());
        keyCount = columns.keys().size();
        numberCount = columns.numbers().size();
        textCount = columns.texts().size();
    }

    static String problem(String column, String complaint) {
        return "column " + Text.quote(column) + ": " + complaint + ".";
    }

    Row convert(RawRows rows, int row) {
        String problem = rows.problems[row];
        if (problem != null) {
            throw failure(rows, row, problem);
        }
        long time = 0;
        Key key = Key.NONE;
        String[] keyParts = keyCount > 1 ? new String[keyCount] : NO_TEXTS;
        @Nullable Decimal[] numbers = numberCount > 0 ? new Decimal[numberCount] : NO_NUMBERS;
        @Nullable String[] texts = textCount > 0 ? new String[textCount] : NO_TEXTS;
        char[] text = rows.text;
        for (Field field : fields) {
            int from = rows.start(row, field.index);
            int to = rows.end(row, field.index);
            int start = Spaces.start(text, from, to);
            int end = Spaces.end(text, start, to);
            if (field.key >= 0) {
                key = start == end ? EMPTY_KEY : keyCache.get(text, start, end);
                if (keyCount > 1) {
                    keyParts[field.key] = key.part(0);
                }
            }
            if (field.isTime && from == 0) {
                throw failure(rows, row, problem(field.name, "the time is absent or null. Every row needs one"));
            }
            try {
                if (field.isTime) {
                    time = times.parse(text, start, end);
                }
                if (field.number >= 0 && !Missing.matches(text, start, end)) {
                    numbers[field.number] = Decimal.parse(text, start, end);
                }
                if (field.text >= 0 && !Missing.matches(text, start, end)) {
                    texts[field.text] = new String(text, start, end - start);
                }
            } catch (BadValueException e) {
                String value = Text.quote(new String(text, from, to - from));
                throw failure(rows, row, problem(field.name, value + " " + e.getMessage()));
            }
        }
        return new Row(
                rows.firstPosition + row,
                time,
                keyCount > 1 ? new Key(keyParts) : key,
                numbers,
                texts,
                rows.originals[row]);
    }

    private static DataException failure(RawRows rows, int row, String problem) {
        return new DataException(rows.source + ", line " + rows.lines[row] + ", " + problem);
    }
}
