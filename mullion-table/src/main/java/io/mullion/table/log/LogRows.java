package io.mullion.table.log;

import io.mullion.table.error.Text;
import io.mullion.table.input.Field;
import io.mullion.table.input.FieldNames;
import io.mullion.table.input.RecordParser;
import io.mullion.table.input.RowBuilder;
import io.mullion.table.input.RowFlaw;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.Spaces;

/** Gives the fields of one line after another to a builder, or says why a line is no row. */
final class LogRows implements RecordParser {
    private final LineSplitter splitter;
    private final RowBuilder builder;
    private final FieldNames names;
    private final YearlessTimes yearless;
    private final boolean skipsUnmatched;
    private final LogLine line;

    LogRows(LineSplitter splitter, RowBuilder builder, FieldNames names, InputSpec spec) {
        this.splitter = splitter;
        this.builder = builder;
        this.names = names;
        this.yearless = new YearlessTimes(spec, builder.fields());
        this.skipsUnmatched = spec.dialect().log().skipUnmatched();
        this.line = new LogLine(builder.fields().size());
    }

    boolean hasAllFields() {
        return splitter.hasAllFields();
    }

    /** A record is one line, also if it holds a stack trace. It is read as {@code --late-output} would write it. */
    @Override
    public void read(String value) {
        line.load(RecordParser.onOneLine(value.stripTrailing()));
        begin();
    }

    /** Begins a row, unless the line is blank. */
    boolean readLine(String text) {
        // A file that was joined to this one may have brought its mark.
        line.load(Spaces.withoutByteOrderMark(text));
        if (line.isBlank()) {
            return false;
        }
        begin();
        return true;
    }

    private void begin() {
        builder.begin();
        RowFlaw flaw = splitter.split(line);
        if (flaw == null || flaw.kind == RowFlaw.Kind.VALUE) {
            setFields();
        }
        if (flaw != null) {
            builder.refuse(flaw.kind == RowFlaw.Kind.UNMATCHED && !skipsUnmatched ? asBadRow(flaw) : flaw);
        }
    }

    private RowFlaw asBadRow(RowFlaw unmatched) {
        return new RowFlaw(
                RowFlaw.Kind.SHAPE,
                Text.quote(line.text(0, line.length)) + " " + unmatched.reason()
                        + ". To skip lines like this, such as those of a stack trace, add --skip-unmatched.");
    }

    private void setFields() {
        int month = yearless.month(line);
        if (month > 0) {
            yearless.addYear(line, builder.advanceCalendar(month));
        }
        for (Field field : builder.fields()) {
            if (line.hasField(field.index)) {
                builder.set(field, line.chars, line.starts[field.index], line.ends[field.index]);
                field.lastRow = builder.position();
            }
        }
        if (!splitter.hasAllFields()) {
            if (names.wants(0)) {
                splitter.namesIn(line).forEach(names::saw);
            }
            names.sawObject();
        }
    }
}
