package io.mullion.table.input;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.RowException;
import io.mullion.table.row.CodedColumn;
import io.mullion.table.row.ColumnBatch;
import io.mullion.table.row.DecimalColumn;
import io.mullion.table.row.Key;
import io.mullion.table.row.Row;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.Spaces;
import io.mullion.table.value.TextNormalizer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Converts scanned rows into a batch, on a worker's thread. The commonest spellings are read from bytes, and all others
 * by the {@link ValueParser} that the general path uses, whose expressions it shares too. A row that would be refused,
 * or that later rows may depend on, is left to that path.
 */
final class PlainConverter {
    final RowScanner.Spans spans;

    private final Field[] keys;
    private final Field[] numbers;
    private final Field[] texts;
    private final @Nullable Field time;
    private final int timeColumns;
    private final Charset charset;
    private final ValueParser values;
    private final ScannedFrame frame;
    private final @Nullable RowFilter filter;
    private final @Nullable ComputedColumns computed;
    private final boolean computesKey;
    private final int counts;
    private final boolean readsNumbers;
    private final @Nullable SameDayTimes sameDay;
    private final boolean readsEpochs;
    private final ShortNumbers shortNumbers = new ShortNumbers();
    private final ByteDictionary<Key> keyCodes = new ByteDictionary<>(Key[]::new);
    private final ByteDictionary<String> textCodes = new ByteDictionary<>(String[]::new);

    /** The row as the general path would have it, filled only when that is needed. */
    private final RawRows raw;

    // By field: the number that was read last, and how many rows there had been then.
    private final long[] digits;
    private final int[] scales;
    private final long[] readIn;

    private long scanned;
    private boolean hasRaw;
    private char[] chars = new char[64];
    private byte[] joined = new byte[64];
    private boolean lacksValues;
    private boolean isRepeated;

    PlainConverter(InputSpec spec, String source, boolean semicolons, ValueParser values) {
        List<Field> fields = Field.allOf(spec);
        this.spans = new RowScanner.Spans(fields.size());
        this.keys = fields.stream()
                .filter(field -> field.key >= 0)
                .sorted(Comparator.comparingInt(field -> field.key))
                .toArray(Field[]::new);
        this.numbers = fields.stream().filter(field -> field.number >= 0).toArray(Field[]::new);
        this.texts = fields.stream().filter(field -> field.text >= 0).toArray(Field[]::new);
        this.timeColumns = spec.timeColumns().size();
        this.time = timeColumns == 0 ? null : fields.get(0);
        this.charset = spec.dialect().encoding();
        this.values = values;

        boolean usual = spec.dialect().locale() == null;
        this.readsNumbers = usual && spec.dialect().missing().isEmpty();
        this.readsEpochs = usual && timeColumns == 1 && spec.timeFormat().readsEpochs();
        this.sameDay = timeColumns == 1 && spec.timeFormat().spelling() == null
                ? new SameDayTimes(spec.zone().getRules().isFixedOffset())
                : null;
        this.digits = new long[fields.size()];
        this.scales = new int[fields.size()];
        this.readIn = new long[fields.size()];
        this.raw = new RawRows(fields.size());
        raw.source = source;
        raw.semicolons = semicolons;
        this.frame = new ScannedFrame(spec);
        this.filter = RowFilter.of(spec, frame);
        this.computed = ComputedColumns.of(spec, frame);
        this.computesKey = !spec.program().key().isEmpty();
        this.counts = ComputedColumns.countedNames(spec).size();
    }

    /**
     * Adds the scanned row to a run and its batch, or counts it as filtered out. Returns false if it is not plain after
     * all.
     */
    boolean convert(byte[] bytes, ColumnBatch batch, PlainRun run) {
        scanned++;
        hasRaw = false;
        lacksValues = false;
        isRepeated = false;
        try {
            if ((filter != null || computed != null) && !frame.admits(bytes)) {
                run.filtered++;
                return true;
            }
            int row = batch.size();
            if (time != null && !convertTime(bytes, time, batch, row)) {
                return false;
            }
            for (Field field : numbers) {
                convertNumber(bytes, field, batch.numbers[field.number], row);
            }
            for (Field field : texts) {
                convertText(bytes, field, batch.texts[field.text], row);
            }
            if (!computesKey) {
                batch.keys.setCode(row, keyCode(bytes));
            }
            if (computed != null) {
                computed.fill(batch, row);
                lacksValues |= computed.lacksValues();
                isRepeated |= computed.hasRepeatedTime();
            }
            if (lacksValues || isRepeated) {
                count(batch, row, run);
            }
            batch.endRows(1);
            run.rows++;
            return true;
        } catch (RowException | BadValueException | NotPlainException notPlain) {
            return false;
        }
    }

    private void count(ColumnBatch batch, int row, PlainRun run) {
        run.repeatedTimes += isRepeated ? 1 : 0;
        long[] missing = run.missing != null ? run.missing : new long[counts];
        run.missing = missing;
        if (computed != null) {
            computed.countMissing(batch, row, missing);
        }
        for (Field field : numbers) {
            missing[field.index] += batch.numbers[field.number].scale(row) == Row.MISSING ? 1 : 0;
        }
        for (Field field : texts) {
            missing[field.index] += field.number < 0 && batch.texts[field.text].isMissing(row) ? 1 : 0;
        }
    }

    /** Makes a batch's codes readable. */
    void endBatch(ColumnBatch batch) {
        if (!computesKey) {
            batch.keys.setDictionary(keyCodes.values());
        }
        for (Field field : texts) {
            batch.texts[field.text].setDictionary(textCodes.values());
        }
        keyCodes.betweenBatches();
        textCodes.betweenBatches();
        frame.cells.betweenBatches();
    }

    private boolean convertTime(byte[] bytes, Field field, ColumnBatch batch, int row) {
        int from = spans.starts[0];
        int to = spans.ends[0];
        if (sameDay != null && from >= 0) {
            long millis = sameDay.parse(bytes, from, to);
            if (millis != SameDayTimes.UNKNOWN) {
                batch.setTime(row, millis, sameDay.picos);
                return true;
            }
        }
        return convertOtherTime(bytes, field, batch, row);
    }

    private boolean convertOtherTime(byte[] bytes, Field field, ColumnBatch batch, int row) {
        for (int column = 0; column < timeColumns; column++) {
            if (spans.starts[column] < 0) {
                return false;
            }
        }
        int from = spans.starts[0];
        int to = spans.ends[0];
        long millis;
        if (readsEpochs && shortNumbers.read(bytes, from, to) == 0) {
            millis = values.epoch(shortNumbers.unscaled);
        } else {
            RawRows rows = raw(bytes);
            int start = Spaces.start(rows.text, rows.start(0, 0), rows.end(0, 0));
            millis = values.time(rows, 0, field, start, Spaces.end(rows.text, start, rows.end(0, 0)));
            if (sameDay != null) {
                sameDay.learn(bytes, from, to, millis);
            }
        }
        batch.setTime(row, millis, values.timeDetails().picos());
        isRepeated = values.timeDetails().isRepeated();
        return true;
    }

    private void convertNumber(byte[] bytes, Field field, DecimalColumn column, int row) {
        int scale = shortNumber(bytes, field);
        if (scale >= 0) {
            column.set(row, digits[field.index], scale);
        } else {
            convertOtherNumber(bytes, field, column, row);
        }
    }

    /**
     * Returns the scale of a number whose digits are then in {@link #digits}, or a negative one if it needs a closer
     * look. Expressions and aggregates often read the same field.
     */
    private int shortNumber(byte[] bytes, Field field) {
        int index = field.index;
        if (readIn[index] != scanned) {
            int from = spans.starts[index];
            int scale = readsNumbers && from >= 0
                    ? shortNumbers.read(bytes, from, spans.ends[index])
                    : ShortNumbers.NOT_READ;
            readIn[index] = scanned;
            digits[index] = shortNumbers.unscaled;
            scales[index] = scale <= 0 || values.trustsPoints(raw) ? scale : ShortNumbers.NOT_READ;
        }
        return scales[index];
    }

    private void convertOtherNumber(byte[] bytes, Field field, DecimalColumn column, int row) {
        RawRows rows = raw(bytes);
        int from = Spaces.start(rows.text, rows.start(0, field.index), rows.end(0, field.index));
        int to = Spaces.end(rows.text, from, rows.end(0, field.index));
        if (values.missing.inValue(field).matches(rows.text, from, to)) {
            column.setMissing(row);
            lacksValues = true;
        } else {
            column.set(row, RowConverter.checked(values.number(rows, 0, field, from, to), field));
        }
    }

    private void convertText(byte[] bytes, Field field, CodedColumn<String> column, int row) {
        int from = Math.max(0, spans.starts[field.index]);
        int to = spans.starts[field.index] < 0 ? 0 : spans.ends[field.index];
        int code = textCodes.find(bytes, from, to);
        if (code == ByteDictionary.ABSENT) {
            code = textCodes.add(bytes, from, to, decode(bytes, from, to));
        }
        boolean missing = values.missing.inValue(field).matches(textCodes.values()[code]);
        column.setCode(row, missing ? CodedColumn.MISSING : code);
        lacksValues |= missing;
    }

    private int keyCode(byte[] bytes) {
        if (keys.length != 1) {
            int length = join(bytes);
            return keyCode(bytes, joined, 0, length);
        }
        int from = spans.starts[keys[0].index];
        return from < 0 ? keyCode(bytes, bytes, 0, 0) : keyCode(bytes, bytes, from, spans.ends[keys[0].index]);
    }

    private int keyCode(byte[] bytes, byte[] spelling, int from, int to) {
        int code = keyCodes.find(spelling, from, to);
        return code != ByteDictionary.ABSENT ? code : keyCodes.add(spelling, from, to, newKey(bytes));
    }

    /** Spells the key's columns as one text. No plain field holds a line feed. */
    private int join(byte[] bytes) {
        int length = 0;
        for (Field field : keys) {
            int from = spans.starts[field.index];
            int count = from < 0 ? 0 : spans.ends[field.index] - from;
            if (length + count + 1 + ByteWords.SLACK > joined.length) {
                joined = Arrays.copyOf(joined, 2 * (length + count + ByteWords.SLACK));
            }
            System.arraycopy(bytes, Math.max(0, from), joined, length, count);
            length += count;
            joined[length++] = '\n';
        }
        return length;
    }

    private Key newKey(byte[] bytes) {
        var parts = new String[keys.length];
        for (int i = 0; i < parts.length; i++) {
            int from = spans.starts[keys[i].index];
            parts[i] = from < 0 ? "" : TextNormalizer.compose(decode(bytes, from, spans.ends[keys[i].index]));
        }
        return parts.length == 0 ? Key.NONE : values.keys.share(new Key(parts));
    }

    private String decode(byte[] bytes, int from, int to) {
        return Spaces.trim(new String(bytes, from, to - from, charset));
    }

    private RawRows raw(byte[] bytes) {
        if (!hasRaw) {
            hasRaw = true;
            raw.begin();
            for (int field = 0; field < spans.starts.length; field++) {
                if (spans.starts[field] >= 0) {
                    setRaw(field, bytes, spans.starts[field], spans.ends[field]);
                }
            }
        }
        return raw;
    }

    private void setRaw(int field, byte[] bytes, int from, int to) {
        if (spans.beyondAscii) {
            char[] text = new String(bytes, from, to - from, charset).toCharArray();
            raw.set(field, text, 0, text.length);
        } else {
            if (chars.length < to - from) {
                chars = new char[2 * (to - from)];
            }
            for (int at = from; at < to; at++) {
                chars[at - from] = (char) bytes[at];
            }
            raw.set(field, chars, 0, to - from);
        }
        if (spans.jsonNumbers[field]) {
            raw.markJsonNumber(field);
        }
    }

    /** Gives expressions the scanned row, by the same shortcuts. */
    private final class ScannedFrame extends RowFrame {
        final ByteDictionary<String> cells = new ByteDictionary<>(String[]::new);

        private final ColumnBatch scratch;
        private byte[] bytes = {};

        ScannedFrame(InputSpec spec) {
            super(spec, PlainConverter.this.values, raw);
            scratch = new ColumnBatch(spec.columns(), 1);
        }

        /** Moves to the scanned row, and applies any filter to it. */
        boolean admits(byte[] line) {
            bytes = line;
            nextRow();
            return filter == null || filter.admits();
        }

        @Override
        void load(Field field) {
            raw(bytes);
        }

        @Override
        int plainNumber(Field field) {
            int scale = shortNumber(bytes, field);
            return set(PlainConverter.this.digits[field.index], scale);
        }

        @Override
        int plainTime() {
            if (time == null || !convertTime(bytes, time, scratch, 0)) {
                return Row.MISSING;
            }
            return setTime(scratch.row(0).time(), scratch.row(0).picos());
        }

        @Override
        String cell(Field field) {
            int from = spans.starts[field.index];
            int to = spans.ends[field.index];
            if (from < 0) {
                return "";
            }
            int code = cells.find(bytes, from, to);
            if (code == ByteDictionary.ABSENT) {
                code = cells.add(bytes, from, to, TextNormalizer.compose(decode(bytes, from, to)));
            }
            return cells.values()[code];
        }
    }
}
