package io.mullion.table.expr;

import io.mullion.table.row.Row;
import java.util.List;

/** {@code not}, which leaves a missing condition missing. */
final class Negation extends Expression {
    private final Expression operand;

    Negation(Expression operand) {
        super(DataType.CONDITION, List.of(operand));
        this.operand = operand;
    }

    @Override
    public int number(EvaluationFrame frame) {
        return operand.number(frame) == Row.MISSING ? Row.MISSING : frame.setCondition(frame.digits == 0);
    }
}
