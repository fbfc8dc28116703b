package io.mullion.table.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of a frame's inputs: a column of a row, or an aggregate, a key or a bound of a result. */
public final class InputValue extends Expression {
    public final int index;

    public final boolean asWritten;

    private InputValue(int index, DataType type, boolean asWritten, boolean rounded) {
        super(type, List.of());
        this.index = index;
        this.asWritten = asWritten;
        reads(index);
        rounds(rounded);
    }

    public static InputValue of(int index, DataType type) {
        return new InputValue(index, type, false, false);
    }

    /** A number whose last digit is rounded. */
    public static InputValue rounded(int index) {
        return new InputValue(index, DataType.NUMBER, false, true);
    }

    /** A text, also if it marks a missing value. */
    public static InputValue written(int index) {
        return new InputValue(index, DataType.TEXT, true, false);
    }

    @Override
    public int number(EvaluationFrame frame) {
        return type == DataType.TIME ? frame.time(index) : frame.number(index);
    }

    @Override
    public @Nullable String text(EvaluationFrame frame) {
        return asWritten ? frame.written(index) : frame.text(index);
    }
}
