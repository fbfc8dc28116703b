package io.mullion.table.spec;

import io.mullion.table.expr.Expression;
import io.mullion.table.expr.FlagLocation;
import io.mullion.table.expr.InputValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What windows compute, and what expressions make of that for each result.
 *
 * @param flags each {@code --keep}, {@code --agg} and {@code --having}, as checkpoints hold it
 * @param aggregates each only once. Checkpoints hold their states in this order
 * @param inputs by the index that expressions have for them
 * @param outputs the columns of a result after its key, bounds and timing
 * @param carried how many of the first outputs are the row's own, in a trailing result
 * @param having what a result must meet, or null
 */
public record ResultProgram(
        List<FlagLocation> flags,
        List<AggregateCall> aggregates,
        List<ResultInput> inputs,
        List<OutputValue> outputs,
        int carried,
        @Nullable Expression having) {

    /** Where an input comes from. Only a trailing result has a row. */
    public enum Origin {
        AGGREGATE,
        KEY,
        WINDOW_START,
        WINDOW_END,
        TIMING,
        ROW_TIME,
        ROW_NUMBER,
        ROW_TEXT
    }

    /**
     * Something that an expression can know of a result.
     *
     * @param index its place among the aggregates, the parts of the key, or the row's numbers or texts
     * @param length for an aggregate of trailing windows, the place of its length; otherwise 0
     */
    public record ResultInput(Origin origin, int index, int length) {}

    /** A column of the results. */
    public record OutputValue(OutputSpec.Column column, Expression expression) {}

    /** Returns the input that an output is, or null if it is computed. */
    public @Nullable ResultInput inputOf(int output) {
        return outputs.get(output).expression() instanceof InputValue input ? inputs.get(input.index) : null;
    }

    /** Whether the outputs are just the aggregates, so that nothing is left to compute. */
    public boolean isPlain() {
        boolean plain = having == null && outputs.size() == aggregates.size();
        for (int i = 0; plain && i < outputs.size(); i++) {
            ResultInput input = inputOf(i);
            plain = input != null && input.origin == Origin.AGGREGATE && input.index == i;
        }
        return plain;
    }
}
