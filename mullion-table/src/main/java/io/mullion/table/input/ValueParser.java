package io.mullion.table.input;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.Text;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.Amount;
import io.mullion.table.value.Decimal;
import io.mullion.table.value.LocalNumbers;
import io.mullion.table.value.TimeDetails;
import io.mullion.table.value.TimeParser;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the numbers and times in fields, as the flags say that they are written. JSON's own numbers have no locale. */
public final class ValueParser {
    final MissingMarksByColumn missing;
    final CurrencyCheck currencies;
    final KeyInterner keys;
    private final @Nullable LocalNumbers local;
    private final TimeParser plainTimes;
    private final TimeParser localTimes;
    private final TimeParser typedTimes;
    private final int timeColumns;
    private final String timeName;
    private TimeParser lastTimes;
    private final DecimalPointCheck doubts;
    private final boolean onWorker;

    public ValueParser(InputSpec spec) {
        this(spec, new DecimalPointCheck(), new KeyInterner(), false);
    }

    /**
     * Returns a parser for a worker. That parser leaves amounts and ambiguous points to the general path, which must
     * remember them.
     */
    ValueParser forWorker(InputSpec spec) {
        return new ValueParser(spec, doubts, keys, true);
    }

    private ValueParser(InputSpec spec, DecimalPointCheck doubts, KeyInterner keys, boolean onWorker) {
        this.keys = keys;
        this.doubts = doubts;
        this.onWorker = onWorker;
        missing = new MissingMarksByColumn(spec);
        currencies = new CurrencyCheck(spec);
        Locale locale = spec.dialect().locale();
        local = locale == null ? null : new LocalNumbers(locale);
        plainTimes = new TimeParser(spec.timeFormat(), spec.zone(), null);
        localTimes = local == null ? plainTimes : new TimeParser(spec.timeFormat(), spec.zone(), local);
        typedTimes = new TimeParser(spec.timeFormat().auto(), spec.zone(), null);
        lastTimes = plainTimes;
        timeColumns = spec.timeColumns().size();
        timeName = String.valueOf(spec.columns().time());
    }

    /** Reads the row's time from the given text of its column, or else from all of its columns. */
    long time(RawRows rows, int row, Field field, int from, int to) {
        if (timeColumns > 1) {
            String joined = joinedTime(rows, row);
            lastTimes = localTimes;
            return localTimes.parse(joined.toCharArray(), 0, joined.length());
        }
        if (rows.typedTime) {
            lastTimes = typedTimes;
        } else {
            lastTimes = local == null || rows.isJsonNumber(row, field.index) ? plainTimes : localTimes;
        }
        return lastTimes.parse(rows.text, from, to);
    }

    long epoch(long digits) {
        lastTimes = plainTimes;
        return plainTimes.parseEpoch(digits);
    }

    /** Places a typed time that has no zone. Its milliseconds count as if the local clock showed UTC. */
    long localTime(long millis, boolean hasClock) {
        lastTimes = typedTimes;
        return typedTimes.placeLocal(millis, hasClock);
    }

    private String joinedTime(RawRows rows, int row) {
        var joined = new StringJoiner(" ");
        for (int field = 0; field < timeColumns; field++) {
            String part = rows.string(row, field);
            if (part.isEmpty()) {
                throw new BadValueException("is incomplete. Every row needs a value in each column of --time");
            }
            joined.add(part);
        }
        return joined.toString();
    }

    /** The details of the time that was read last. */
    TimeDetails timeDetails() {
        return lastTimes.details();
    }

    Decimal number(RawRows rows, int row, Field field, int from, int to) {
        Amount amount = currencies.amount(field, rows.text, from, to);
        if (amount == null) {
            return number(rows, row, field, rows.text, from, to, rows.semicolons);
        }
        if (onWorker) {
            throw new NotPlainException();
        }
        char[] bare = amount.number().toCharArray();
        return number(
                rows,
                row,
                field,
                bare,
                0,
                bare.length,
                rows.semicolons || !amount.currency().isEmpty());
    }

    /** @param doubtful whether a point may separate thousands */
    private Decimal number(RawRows rows, int row, Field field, char[] text, int from, int to, boolean doubtful) {
        if (local != null && !rows.isJsonNumber(row, field.index)) {
            return local.parse(text, from, to);
        }
        Decimal number = Decimal.parse(text, from, to);
        if (doubtful && !onWorker) {
            doubts.see(number, rows, row, field);
        } else if (doubtful && number.hasFraction() && !trustsPoints(rows)) {
            throw new NotPlainException();
        }
        return number;
    }

    /** Whether a point in a plain number of these rows is known to be a decimal one. */
    boolean trustsPoints(RawRows rows) {
        return !rows.semicolons || doubts.areDecimalIn(rows.source);
    }

    /** To be called before each row or plain run, so that both paths raise an earlier input's doubt at the same row. */
    void beforeRow(RawRows rows) {
        if (rows.semicolons) {
            doubts.enter(rows.source);
        }
    }

    /** To be called after the last row. */
    void end() {
        doubts.requireNoDoubt();
    }

    void save(RunPosition position) {
        currencies.save(position);
        doubts.save(position);
    }

    void resume(RunPosition position) {
        currencies.resume(position);
        doubts.resume(position);
    }

    /** Null unless some numbers may have been misread so far. */
    @Nullable
    String doubt() {
        return doubts.message();
    }

    /** Shows the whole time, however many columns it has. */
    RowFlaw timeFlaw(RawRows rows, int row, Field field, BadValueException e) {
        String time = IntStream.range(0, timeColumns)
                .mapToObj(part -> rows.string(row, part))
                .collect(Collectors.joining(" "));
        return flaw(timeName, time, field, rows.string(row, field.index), e);
    }

    static RowFlaw flaw(RawRows rows, int row, Field field, BadValueException e) {
        String value = rows.string(row, field.index);
        return flaw(field.name, value, field, value, e);
    }

    private static RowFlaw flaw(String column, String shown, Field field, String value, BadValueException e) {
        String complaint = Text.quote(shown) + " " + e.getMessage();
        // The advice may be pasted into a shell, so it holds only plain words.
        if (field.isTime && value.matches("[\\p{L} :]{0,20}") && field.name.matches("[^'<>=]*")) {
            complaint += ". If this is a row of totals or units, add --where '" + field.name + "!=" + value + "'";
        }
        return RowFlaw.inColumn(RowFlaw.Kind.VALUE, column, complaint);
    }
}
