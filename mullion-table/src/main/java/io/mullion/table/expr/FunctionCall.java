package io.mullion.table.expr;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.Text;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of a {@link ScalarFunction}. */
final class FunctionCall extends Expression {
    /** As many as a row may have. It keeps a text that doubles again and again from filling the heap. */
    private static final int LONGEST_TEXT = 4_000_000;

    private final ScalarFunction function;
    private final ScalarFunction.Body body;
    private final Expression[] operands;
    private final FlagLocation location;

    FunctionCall(ScalarFunction function, ScalarFunction.Body body, List<Expression> operands, FlagLocation location) {
        super(function.signature().result(), operands);
        this.function = function;
        this.body = body;
        this.operands = operands.toArray(new Expression[0]);
        this.location = location;
        rounds(function.rounds());
    }

    /** To be called before a text of this length is built. */
    static void checkLength(long length) {
        if (length > LONGEST_TEXT) {
            throw new BadValueException("gives a text of more than " + Text.count(LONGEST_TEXT, "character"));
        }
    }

    @Override
    public int number(EvaluationFrame frame) {
        Object result = apply(frame);
        if (result instanceof Boolean holds) {
            return frame.setCondition(holds);
        }
        try {
            return result instanceof Integer whole ? frame.set(whole, 0) : frame.set((BigDecimal) result);
        } catch (BadValueException e) {
            throw location.fail("a number " + e.getMessage());
        }
    }

    @Override
    public @Nullable String text(EvaluationFrame frame) {
        return (String) apply(frame);
    }

    private @Nullable Object apply(EvaluationFrame frame) {
        var values = new Object[operands.length];
        for (int i = 0; i < values.length; i++) {
            Object value = operands[i].value(frame);
            if (value == null) {
                return null;
            }
            values[i] = value;
        }
        try {
            return body.apply(new FunctionArguments(values, frame.conventions.zone()));
        } catch (BadValueException e) {
            throw location.fail(Functions.nameOf(function) + " " + e.getMessage());
        }
    }
}
