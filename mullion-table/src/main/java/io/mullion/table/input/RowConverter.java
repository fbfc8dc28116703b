package io.mullion.table.input;

import io.mullion.table.error.BadValueException;
import io.mullion.table.row.CodedColumn;
import io.mullion.table.row.ColumnBatch;
import io.mullion.table.row.Columns;
import io.mullion.table.row.Key;
import io.mullion.table.row.Row;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.Decimal;
import io.mullion.table.value.Spaces;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the text of the used fields into keys, times and numbers, and counts the values that are missing. */
final class RowConverter {
    private static final Key EMPTY_KEY = new Key("");
    private static final String[] NO_TEXTS = {};
    private static final int BATCH_ROWS = 256;

    /** A batch keeps the keys and texts of all its rows, so one with this much text is full too. */
    private static final int BATCH_CHARS = 128 * 1024;

    private final Field[] fields;
    private final ValueParser values;
    private final RecentKeys keyCache;
    private final int keyCount;
    private final Columns columns;
    private final boolean keepOriginals;
    private final @Nullable ComputedColumns computed;
    private final List<String> counted;
    private final long[] missing;
    private long repeatedTimes;
    private @Nullable ColumnBatch batch;
    private String[] originals = NO_TEXTS;
    private long nextPosition;
    private long charsInBatch;

    RowConverter(InputSpec spec, RowFrame frame) {
        columns = spec.columns();
        values = frame.values;
        computed = ComputedColumns.of(spec, frame);
        keyCache = new RecentKeys(columns.keys().size() == 1 ? values.keys::share : key -> key);
        fields = Field.allOf(spec).toArray(new Field[0]);
        keyCount = spec.keyColumns().size();
        keepOriginals = spec.keepOriginals();
        counted = ComputedColumns.countedNames(spec);
        missing = new long[counted.size()];
    }

    /**
     * Converts the row that the frame is at.
     *
     * @throws RowException if a value is bad
     */
    Row convert(RawRows rows, int row, long position) {
        long time = 0;
        int picos = 0;
        boolean isRepeated = false;
        Key key = Key.NONE;
        String[] keyParts = keyCount > 1 ? new String[keyCount] : NO_TEXTS;
        ColumnBatch into = batchFor(position);
        int at = into.size();
        char[] text = rows.text;
        boolean lacksValues = false;
        for (Field field : fields) {
            int from = rows.start(row, field.index);
            int to = rows.end(row, field.index);
            int start = Spaces.start(text, from, to);
            int end = Spaces.end(text, start, to);
            charsInBatch += end - start;
            if (field.key >= 0) {
                key = start == end ? EMPTY_KEY : keyCache.get(text, start, end);
                if (keyCount > 1) {
                    keyParts[field.key] = key.part(0);
                }
            }
            if (field.isTime && from == 0) {
                throw RowFlaw.inColumn(
                        RowFlaw.Kind.VALUE, field.name, "the time is absent or null. Every row needs one");
            }
            if (field.isTime && field.index == 0) {
                time = time(rows, row, field, start, end);
                picos = values.timeDetails().picos();
                isRepeated = values.timeDetails().isRepeated();
            }
            try {
                if (field.isValue && values.missing.inValue(field).matches(text, start, end)) {
                    lacksValues = true;
                    if (field.number >= 0) {
                        into.numbers[field.number].setMissing(at);
                    }
                    if (field.text >= 0) {
                        into.texts[field.text].setCode(at, CodedColumn.MISSING);
                    }
                    continue;
                }
                if (field.number >= 0) {
                    into.numbers[field.number].set(at, checked(values.number(rows, row, field, start, end), field));
                }
                if (field.text >= 0) {
                    into.texts[field.text].set(at, new String(text, start, end - start));
                }
            } catch (BadValueException e) {
                throw ValueParser.flaw(rows, row, field, e);
            }
        }
        into.setTime(at, time, picos);
        into.keys.set(at, keyCount > 1 ? values.keys.share(new Key(keyParts)) : key);
        if (computed != null) {
            computed.fill(into, at);
            computed.countMissing(into, at, missing);
            isRepeated |= computed.hasRepeatedTime();
        }
        if (keepOriginals) {
            originals[at] = rows.originals[row];
        }
        into.endRows(1);
        nextPosition = position + 1;
        Row converted = into.row(at);
        if (lacksValues) {
            countMissing(converted);
        }
        if (isRepeated) {
            repeatedTimes++;
        }
        return converted;
    }

    /** Returns a batch whose next row has this position. */
    private ColumnBatch batchFor(long position) {
        if (batch == null || batch.isFull() || charsInBatch >= BATCH_CHARS || position != nextPosition) {
            batch = new ColumnBatch(columns, BATCH_ROWS);
            batch.setFirstPosition(position);
            nextPosition = position;
            charsInBatch = 0;
            if (keepOriginals) {
                String[] texts = new String[BATCH_ROWS];
                originals = texts;
                batch.setOriginals(row -> texts[row]);
            }
        }
        return batch;
    }

    private long time(RawRows rows, int row, Field field, int from, int to) {
        try {
            return values.time(rows, row, field, from, to);
        } catch (BadValueException e) {
            throw values.timeFlaw(rows, row, field, e);
        }
    }

    /** Adds the counts of rows that a worker has converted. */
    void count(PlainRun run) {
        repeatedTimes += run.repeatedTimes;
        for (int field = 0; run.missing != null && field < missing.length; field++) {
            missing[field] += run.missing[field];
        }
    }

    /** How many rows had a local time that the clocks showed twice. */
    long repeatedTimes() {
        return repeatedTimes;
    }

    static Decimal checked(Decimal number, Field field) {
        if (field.doubleFor != null && !number.fitsDouble()) {
            throw new BadValueException(
                    "is too large for " + field.doubleFor + ", which takes numbers up to 1.7e308 in size");
        }
        return number;
    }

    private void countMissing(Row row) {
        for (Field field : fields) {
            if (field.isValue && (field.number >= 0 ? row.number(field.number) : row.text(field.text)) == null) {
                missing[field.index]++;
            }
        }
    }

    /** Whether the time column holds a time, whatever the others hold. */
    boolean hasTime(RawRows rows, int row) {
        if (fields.length == 0 || !fields[0].isTime) {
            return false;
        }
        try {
            values.time(rows, row, fields[0], rows.start(row, 0), rows.end(row, 0));
            return true;
        } catch (BadValueException e) {
            return false;
        }
    }

    /** By column, for those that have lacked a value. */
    Map<String, Long> missing() {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (int i = 0; i < missing.length; i++) {
            if (missing[i] > 0) {
                // A column may be both a number and a text.
                counts.merge(counted.get(i), missing[i], Math::max);
            }
        }
        return counts;
    }

    void resume(InputNotes notes) {
        repeatedTimes = notes.repeatedTimes();
        for (int i = 0; i < missing.length; i++) {
            missing[i] = notes.missing().getOrDefault(counted.get(i), 0L);
        }
    }
}
