package io.mullion.table.expr;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code least} or {@code greatest}. It passes over missing values. */
final class Extremum extends Expression {
    private final List<Expression> operands;
    private final Relation better;

    Extremum(Relation better, List<Expression> operands) {
        super(operands.get(0).type, operands);
        this.operands = operands;
        this.better = better;
    }

    @Override
    public int number(Frame frame) {
        BigDecimal best = null;
        for (Expression operand : operands) {
            if (operand.value(frame) instanceof BigDecimal number
                    && (best == null || better.admits(number.compareTo(best)))) {
                best = number;
            }
        }
        return frame.set(best);
    }

    @Override
    public @Nullable String text(Frame frame) {
        String best = null;
        for (Expression operand : operands) {
            String text = operand.text(frame);
            best = text != null && (best == null || better.admitsTexts(text, best)) ? text : best;
        }
        return best;
    }
}
