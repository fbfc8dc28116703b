package io.mullion.table.expr;

import io.mullion.table.row.Row;
import java.util.List;

/** {@code is null}. */
final class IsNullExpression extends Expression {
    private final Expression operand;

    IsNullExpression(Expression operand) {
        super(DataType.CONDITION, List.of(operand));
        this.operand = operand;
    }

    @Override
    public int number(EvaluationFrame frame) {
        return frame.setCondition(
                operand.type == DataType.TEXT ? operand.text(frame) == null : operand.number(frame) == Row.MISSING);
    }
}
