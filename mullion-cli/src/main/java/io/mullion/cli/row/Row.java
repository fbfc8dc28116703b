package io.mullion.cli.row;

import io.mullion.cli.value.Decimal;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The used {@link Columns} of one input row, converted. Immutable, so windows may share it. */
public final class Row {
    public static final Comparator<Row> BY_TIME =
            (a, b) -> a.time != b.time ? Long.compare(a.time, b.time) : Integer.compare(a.picos, b.picos);

    private final long position;
    private final long time;
    private final int picos;
    private final Key key;
    final @Nullable Decimal[] numbers;
    final @Nullable String[] texts;
    private final String original;

    /** Takes over the arrays. */
    public Row(
            long position,
            long time,
            int picos,
            Key key,
            @Nullable Decimal[] numbers,
            @Nullable String[] texts,
            String original) {
        this.position = position;
        this.time = time;
        this.picos = picos;
        this.key = key;
        this.numbers = numbers;
        this.texts = texts;
        this.original = original;
    }

    /** A copy with another time. */
    public Row at(long otherTime) {
        return new Row(position, otherTime, 0, key, numbers, texts, original);
    }

    /** How many rows came before this one, over all inputs, not counting those that were left out. */
    public long position() {
        return position;
    }

    /** Epoch milliseconds; 0 without a time column. */
    public long time() {
        return time;
    }

    /** The picoseconds within that millisecond. They order rows, and play no part in windows. */
    public int picos() {
        return picos;
    }

    public Key key() {
        return key;
    }

    /** Null if the value is missing. */
    public @Nullable Decimal number(int index) {
        return numbers[index];
    }

    /** Null if the value is missing. */
    public @Nullable String text(int index) {
        return texts[index];
    }

    /** The row as it came, without its line end; empty unless late rows are to be written. */
    public String original() {
        return original;
    }
}
