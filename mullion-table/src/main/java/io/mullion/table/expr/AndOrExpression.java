package io.mullion.table.expr;

import io.mullion.table.error.RowException;
import io.mullion.table.row.Row;
import java.util.List;
import java.util.stream.Stream;

/**
 * Conditions joined by {@code and} or by {@code or}, in three-valued logic. An operand that decides the whole outweighs
 * one that fails, so their order does not matter, and a row that one condition drops may hold anything else.
 */
public final class AndOrExpression extends Expression {
    private final Expression[] operands;
    /** The value that decides: true for {@code or}. */
    private final boolean decisive;

    AndOrExpression(boolean decisive, List<Expression> operands) {
        super(DataType.CONDITION, operands);
        this.operands = operands.toArray(new Expression[0]);
        this.decisive = decisive;
    }

    /** Joins conditions with {@code and}. The result is true if there are none. */
    public static Expression allOf(List<Expression> conditions) {
        return conditions.size() == 1 ? conditions.get(0) : new AndOrExpression(false, conditions);
    }

    @Override
    public int number(EvaluationFrame frame) {
        RowException failure = null;
        boolean unknown = false;
        for (Expression operand : operands) {
            try {
                if (operand.number(frame) == Row.MISSING) {
                    unknown = true;
                } else if ((frame.digits != 0) == decisive) {
                    return frame.setCondition(decisive);
                }
            } catch (RowException e) {
                failure = failure != null ? failure : e;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return unknown ? Row.MISSING : frame.setCondition(!decisive);
    }

    @Override
    public List<Expression> conjuncts() {
        return decisive
                ? List.of(this)
                : Stream.of(operands)
                        .flatMap(operand -> operand.conjuncts().stream())
                        .toList();
    }
}
