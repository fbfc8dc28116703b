package io.mullion.table.expr;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code least} or {@code greatest}. It passes over missing values. */
final class LeastOrGreatest extends Expression {
    private final List<Expression> operands;
    private final ComparisonOperator better;

    LeastOrGreatest(ComparisonOperator better, List<Expression> operands) {
        super(operands.get(0).type, operands);
        this.operands = operands;
        this.better = better;
    }

    @Override
    public int number(EvaluationFrame frame) {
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
    public @Nullable String text(EvaluationFrame frame) {
        String best = null;
        for (Expression operand : operands) {
            String text = operand.text(frame);
            best = text != null && (best == null || better.admitsTexts(text, best)) ? text : best;
        }
        return best;
    }
}
