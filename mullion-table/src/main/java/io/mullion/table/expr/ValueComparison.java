package io.mullion.table.expr;

import io.mullion.table.row.Row;
import java.math.BigDecimal;
import java.util.List;

/** Compares two values of one type. Texts sort as keys do. */
final class ValueComparison extends Expression {
    private final ComparisonOperator operator;
    private final Expression left;
    private final Expression right;

    ValueComparison(ComparisonOperator operator, Expression left, Expression right) {
        super(DataType.CONDITION, List.of(left, right));
        this.operator = operator;
        this.left = left;
        this.right = right;
    }

    @Override
    public int number(EvaluationFrame frame) {
        if (left.type == DataType.TEXT) {
            return ofTexts(frame);
        }
        int leftScale = left.number(frame);
        long leftDigits = frame.digits;
        BigDecimal leftLarge = leftScale == Row.LARGE ? frame.get(leftScale) : null;
        int rightScale = right.number(frame);
        return leftScale == Row.MISSING || rightScale == Row.MISSING
                ? Row.MISSING
                : frame.setCondition(operator.admits(-frame.compareWith(rightScale, leftDigits, leftScale, leftLarge)));
    }

    private int ofTexts(EvaluationFrame frame) {
        String a = left.text(frame);
        String b = right.text(frame);
        if (a == null || b == null) {
            return Row.MISSING;
        }
        return frame.setCondition(operator.admitsTexts(a, b));
    }
}
