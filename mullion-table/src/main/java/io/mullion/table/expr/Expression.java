package io.mullion.table.expr;

import io.mullion.table.row.Row;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A checked expression. It never changes, so threads share it, and each brings its own {@link EvaluationFrame}. A value
 * that it cannot compute is a {@link RowException}.
 */
public abstract class Expression {
    public final DataType type;

    final int depth;
    private final BitSet inputs = new BitSet();
    private boolean rounded;

    protected Expression(DataType type, List<Expression> operands) {
        this.type = type;
        int deepest = 0;
        for (Expression operand : operands) {
            deepest = Math.max(deepest, operand.depth);
            inputs.or(operand.inputs);
            rounded |= operand.rounded && type == DataType.NUMBER;
        }
        this.depth = deepest + 1;
    }

    /** For a constructor: says that it reads an input. */
    protected final void reads(int input) {
        inputs.set(input);
    }

    /** For a constructor: says whether its last digit is rounded, whatever its operands are. */
    final void rounds(boolean always) {
        rounded |= always;
    }

    /** Computes a value that is no text, as {@link EvaluationFrame} says. */
    public int number(EvaluationFrame frame) {
        throw new IllegalStateException("A text is read as a number");
    }

    /** Computes a text, which is null if it is missing. */
    public @Nullable String text(EvaluationFrame frame) {
        throw new IllegalStateException("A number is read as a text");
    }

    /** Computes a {@code String} or a {@code BigDecimal}, or null for a missing value. */
    public final @Nullable Object value(EvaluationFrame frame) {
        if (type == DataType.TEXT) {
            return text(frame);
        }
        int scale = number(frame);
        return scale == Row.MISSING ? null : frame.get(scale);
    }

    /** Whether a condition is true, and so neither false nor missing. */
    public final boolean holds(EvaluationFrame frame) {
        return number(frame) != Row.MISSING && frame.digits != 0;
    }

    /** The conditions that must all hold for this one to. */
    public List<Expression> conjuncts() {
        return List.of(this);
    }

    public final IntStream inputs() {
        return inputs.stream();
    }

    /** Whether a division or the like has had a part in the number. */
    public final boolean isRounded() {
        return rounded;
    }

    final boolean isConstant() {
        return inputs.isEmpty();
    }
}
