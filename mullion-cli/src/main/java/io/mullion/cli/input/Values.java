package io.mullion.cli.input;

import io.mullion.cli.error.BadValueException;
import io.mullion.cli.error.Text;
import io.mullion.cli.spec.InputSpec;
import io.mullion.cli.value.Decimal;
import io.mullion.cli.value.LocalNumbers;
import io.mullion.cli.value.TimeParser;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the numbers and times in fields, as the flags say that they are written. JSON's own numbers have no locale. */
final class Values {
    private final @Nullable LocalNumbers local;
    private final TimeParser plainTimes;
    private final TimeParser localTimes;
    private @Nullable DoubtfulPoints doubts;

    Values(InputSpec spec) {
        Locale locale = spec.dialect().locale();
        local = locale == null ? null : new LocalNumbers(locale);
        plainTimes = new TimeParser(spec.timeFormat(), spec.zone(), null);
        localTimes = local == null ? plainTimes : new TimeParser(spec.timeFormat(), spec.zone(), local);
    }

    long time(RawRows rows, int row, Field field, int from, int to) {
        return (local == null || rows.isJsonNumber(row, field.index) ? plainTimes : localTimes)
                .parse(rows.text, from, to);
    }

    Decimal number(RawRows rows, int row, Field field, int from, int to) {
        if (local != null && !rows.isJsonNumber(row, field.index)) {
            return local.parse(rows.text, from, to);
        }
        Decimal number = Decimal.parse(rows.text, from, to);
        if (rows.semicolons) {
            if (doubts == null) {
                doubts = new DoubtfulPoints();
            }
            doubts.see(number, rows, row, field);
        }
        return number;
    }

    /** To be called after the last row. */
    void end() {
        if (doubts != null) {
            doubts.requireNoDoubt();
        }
    }

    /** Null unless some numbers may have been misread so far. */
    @Nullable
    String doubt() {
        return doubts == null ? null : doubts.message();
    }

    static Flaw flaw(RawRows rows, int row, Field field, BadValueException e) {
        String value = rows.string(row, field.index);
        String complaint = Text.quote(value) + " " + e.getMessage();
        // The advice may be pasted into a shell, so it holds only plain words.
        if (field.isTime && value.matches("[\\p{L} :]{0,20}") && field.name.matches("[^'<>=]*")) {
            complaint += ". If this is a row of totals or units, add --where '" + field.name + "!=" + value + "'";
        }
        return Flaw.inColumn(Flaw.Kind.VALUE, field.name, complaint);
    }
}
