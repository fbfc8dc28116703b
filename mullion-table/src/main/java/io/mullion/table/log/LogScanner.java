package io.mullion.table.log;

import io.mullion.table.input.ByteWords;
import io.mullion.table.input.Field;
import io.mullion.table.input.LogCalendar;
import io.mullion.table.input.RowFlaw;
import io.mullion.table.input.RowScanner;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.Spaces;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Splits lines on a worker's thread. A line is plain unless it is a bad row, starts another month of a log without
 * years, or is the first with some field. The fields are copied out, since escapes and years make them differ from the
 * line's bytes.
 */
final class LogScanner extends RowScanner {
    private static final long ABOVE_LINE_ENDS = ByteWords.repeat('\r' + 1);

    /** @param unseen the fields that no row of the input has had yet */
    record Shape(
            InputSpec spec,
            List<Field> fields,
            Supplier<LineSplitter> splitters,
            LogCalendar calendar,
            List<Field> unseen)
            implements RowShape {
        @Override
        public RowScanner newScanner(Spans spans) {
            return new LogScanner(this, spans);
        }
    }

    private final Spans spans;
    private final LineSplitter splitter;
    private final YearlessTimes yearless;
    private final LogCalendar calendar;
    private final Field[] unseen;
    private final Charset charset;
    private final boolean skipsUnmatched;
    private final LogLine line;
    private byte[] values = new byte[256];
    private int used;

    private LogScanner(Shape shape, Spans spans) {
        this.spans = spans;
        this.splitter = shape.splitters.get();
        this.yearless = new YearlessTimes(shape.spec, shape.fields);
        this.calendar = shape.calendar;
        this.unseen = shape.unseen.toArray(Field[]::new);
        this.charset = shape.spec.dialect().encoding();
        this.skipsUnmatched = shape.spec.dialect().log().skipUnmatched();
        this.line = new LogLine(shape.fields.size());
    }

    @Override
    protected int scan(byte[] bytes, int from, int end) {
        lines = 0;
        int to = lineEnd(bytes, from);
        int next = bytes[to] == '\r' ? to + 2 : to + 1;
        if (bytes[next - 1] != '\n') {
            return ByteWords.afterLine(bytes, to, end);
        }
        if (spans.beyondAscii) {
            line.load(Spaces.withoutByteOrderMark(new String(bytes, from, to - from, charset)));
        } else {
            line.loadAscii(bytes, from, to);
        }
        spans.from = from;
        spans.to = to;
        lines = isPlain() ? 1 : 0;
        return next;
    }

    /** Returns the place of the next line feed or carriage return, and notes any byte beyond ASCII before it. */
    private int lineEnd(byte[] bytes, int from) {
        spans.beyondAscii = false;
        for (int at = from; ; ) {
            long hits = ByteWords.belowOrHigh(ByteWords.word(bytes, at), ABOVE_LINE_ENDS) & ByteWords.HIGH_BITS;
            if (hits == 0) {
                at += Long.BYTES;
                continue;
            }
            at += ByteWords.first(hits);
            if (bytes[at] == '\n' || bytes[at] == '\r') {
                return at;
            }
            spans.beyondAscii |= bytes[at++] < 0;
        }
    }

    private boolean isPlain() {
        if (line.isBlank()) {
            content = Content.NOTHING;
            return true;
        }
        RowFlaw flaw = splitter.split(line);
        if (flaw != null) {
            content = Content.UNMATCHED;
            return flaw.kind == RowFlaw.Kind.UNMATCHED && skipsUnmatched;
        }
        content = Content.ROW;
        for (Field field : unseen) {
            if (line.hasField(field.index)) {
                return false;
            }
        }
        int month = yearless.month(line);
        if (month > 0) {
            yearless.addYear(line, calendar.year());
        }
        return (month == 0 || month == calendar.month()) && copyFields();
    }

    private boolean copyFields() {
        used = 0;
        for (int field = 0; field < spans.starts.length; field++) {
            spans.starts[field] = line.hasField(field) ? used : -1;
            if (line.hasField(field) && !copy(line.starts[field], line.ends[field])) {
                return false;
            }
            spans.ends[field] = used;
        }
        return true;
    }

    private boolean copy(int from, int to) {
        makeRoom(to - from);
        char[] chars = line.chars;
        for (int at = from; at < to; at++) {
            if (chars[at] > '~' || chars[at] == '\n') {
                return encode(line.text(from, to));
            }
            values[used + at - from] = (byte) chars[at];
        }
        used += to - from;
        return true;
    }

    /** An escape can give a line feed, which no plain field holds, or a character that the encoding lacks. */
    private boolean encode(String value) {
        byte[] encoded = value.getBytes(charset);
        makeRoom(encoded.length);
        System.arraycopy(encoded, 0, values, used, encoded.length);
        used += encoded.length;
        spans.beyondAscii = true;
        return value.indexOf('\n') < 0 && new String(encoded, charset).equals(value);
    }

    private void makeRoom(int count) {
        if (used + count + ByteWords.SLACK > values.length) {
            values = Arrays.copyOf(values, 2 * (used + count + ByteWords.SLACK));
        }
    }

    @Override
    protected byte[] fieldBytes(byte[] scanned) {
        return values;
    }
}
