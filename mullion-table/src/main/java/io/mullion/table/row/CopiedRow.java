package io.mullion.table.row;

import io.mullion.table.value.Decimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row that holds its own values. */
final class CopiedRow extends Row {
    private static final Decimal[] NO_NUMBERS = {};
    private static final String[] NO_TEXTS = {};

    private final long position;
    private final long time;
    private final int picos;
    private final Key key;
    private final @Nullable Decimal[] numbers;
    private final @Nullable String[] texts;
    private final String original;

    /** Takes over the arrays. */
    CopiedRow(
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
        this.numbers = numbers.length == 0 ? NO_NUMBERS : numbers;
        this.texts = texts.length == 0 ? NO_TEXTS : texts;
        this.original = original;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public long time() {
        return time;
    }

    @Override
    public int picos() {
        return picos;
    }

    @Override
    public Key key() {
        return key;
    }

    @Override
    public int scale(int index) {
        Decimal number = numbers[index];
        return number == null ? MISSING : number.isLarge() ? LARGE : number.scale();
    }

    @Override
    public long unscaled(int index) {
        return Objects.requireNonNull(numbers[index]).unscaled();
    }

    @Override
    public @Nullable Decimal number(int index) {
        return numbers[index];
    }

    @Override
    public @Nullable String text(int index) {
        return texts[index];
    }

    @Override
    public String original() {
        return original;
    }

    @Override
    int numbers() {
        return numbers.length;
    }

    @Override
    int texts() {
        return texts.length;
    }
}
