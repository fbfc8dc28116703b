package io.mullion.table.expr;

import io.mullion.table.error.RowException;
import io.mullion.table.row.Row;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression that has several uses, and is computed at most once for a row. Otherwise a chain of {@code --let}
 * columns that each use the previous one twice would take exponential time.
 */
final class MemoizedExpression extends Expression {
    private final Expression operand;
    private final int slot;

    /** The value or the failure that a frame has last computed for one such expression. */
    static final class Outcome {
        private long row = -1;
        private int scale;
        private long digits;
        private @Nullable Object value;
        private @Nullable RowException failure;
    }

    MemoizedExpression(Expression operand, int slot) {
        super(operand.type, List.of(operand));
        this.operand = operand;
        this.slot = slot;
    }

    @Override
    public int number(EvaluationFrame frame) {
        Outcome kept = outcome(frame);
        return kept.scale == Row.LARGE ? frame.set((BigDecimal) kept.value) : frame.set(kept.digits, kept.scale);
    }

    @Override
    public @Nullable String text(EvaluationFrame frame) {
        return (String) outcome(frame).value;
    }

    private Outcome outcome(EvaluationFrame frame) {
        Outcome kept = frame.kept(slot);
        if (kept.row != frame.row) {
            kept.row = frame.row;
            kept.failure = null;
            compute(kept, frame);
        }
        if (kept.failure != null) {
            throw kept.failure;
        }
        return kept;
    }

    private void compute(Outcome kept, EvaluationFrame frame) {
        try {
            if (type == DataType.TEXT) {
                kept.value = operand.text(frame);
            } else {
                kept.scale = operand.number(frame);
                kept.digits = frame.digits;
                kept.value = kept.scale == Row.LARGE ? frame.get(Row.LARGE) : null;
            }
        } catch (RowException e) {
            kept.failure = e;
        }
    }
}
