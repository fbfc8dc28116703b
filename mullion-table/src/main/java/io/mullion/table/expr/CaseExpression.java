package io.mullion.table.expr;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code case}: the value of the first test that holds, or else the last value. No other is computed. */
final class CaseExpression extends Expression {
    private final Expression[] tests;
    private final Expression[] values;

    CaseExpression(DataType type, List<Expression> tests, List<Expression> values) {
        super(type, Stream.concat(tests.stream(), values.stream()).toList());
        this.tests = tests.toArray(new Expression[0]);
        this.values = values.toArray(new Expression[0]);
    }

    @Override
    public int number(EvaluationFrame frame) {
        return chosen(frame).number(frame);
    }

    @Override
    public @Nullable String text(EvaluationFrame frame) {
        return chosen(frame).text(frame);
    }

    private Expression chosen(EvaluationFrame frame) {
        int index = 0;
        while (index < tests.length && !tests[index].holds(frame)) {
            index++;
        }
        return values[index];
    }
}
