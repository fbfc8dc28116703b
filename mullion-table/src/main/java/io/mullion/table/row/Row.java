package io.mullion.table.row;

import io.mullion.table.value.Decimal;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The used {@link Columns} of one input row, converted. It never changes once it has been given to a job, so windows
 * may share it.
 *
 * <p>Most rows are only a place in a {@link ColumnBatch}, and keep that whole batch in memory. What keeps rows for long
 * takes a {@link #copy}.
 */
public abstract sealed class Row permits BatchRow, CopiedRow {
    public static final Comparator<Row> BY_TIME =
            (a, b) -> a.time() != b.time() ? Long.compare(a.time(), b.time()) : Integer.compare(a.picos(), b.picos());

    /** In place of a scale: the value is missing. */
    public static final int MISSING = -1;

    /** In place of a scale: only {@link #number} can give the value. */
    public static final int LARGE = -2;

    /** How many rows came before this one, over all inputs, not counting those that were left out. */
    public abstract long position();

    /** Epoch milliseconds; 0 without a time. */
    public abstract long time();

    /** The picoseconds within that millisecond. They order rows, and play no part in windows. */
    public abstract int picos();

    public abstract Key key();

    /** How many digits of a number follow its point, or {@link #MISSING} or {@link #LARGE}. */
    public abstract int scale(int index);

    /** The digits of a number that has a scale. */
    public abstract long unscaled(int index);

    /** Null if the value is missing. */
    public abstract @Nullable Decimal number(int index);

    /** Null if the value is missing. */
    public abstract @Nullable String text(int index);

    /** The row as it came, without its line end; empty unless late rows are to be written. */
    public abstract String original();

    abstract int numbers();

    abstract int texts();

    /** Returns an equal row that keeps nothing else in memory. */
    public final Row copy() {
        return this instanceof CopiedRow ? this : copyAt(time(), picos());
    }

    /** Returns a copy with another time. */
    public final Row at(long otherTime) {
        return copyAt(otherTime, 0);
    }

    private Row copyAt(long time, int picos) {
        @Nullable Decimal[] numbers = new Decimal[numbers()];
        @Nullable String[] texts = new String[texts()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = number(i);
        }
        for (int i = 0; i < texts.length; i++) {
            texts[i] = text(i);
        }
        return new CopiedRow(position(), time, picos, key(), numbers, texts, original());
    }
}
