package io.mullion.table.spec;

import io.mullion.table.expr.Expression;
import io.mullion.table.expr.InputValue;
import io.mullion.table.expr.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What windows compute, and what expressions make of that for each result. Their inputs are the window's bounds, the
 * timing, the parts of the key, and then the aggregates.
 *
 * @param flags each {@code --agg} and {@code --having}, as checkpoints hold it
 * @param aggregates each only once. Checkpoints hold their states in this order
 * @param outputs one for each {@code --agg}
 * @param having what a result must meet, or null
 */
public record ResultProgram(
        List<Place> flags,
        int keys,
        List<AggregateCall> aggregates,
        List<OutputValue> outputs,
        @Nullable Expression having) {
    public static final int WINDOW_START = 0;
    public static final int WINDOW_END = 1;
    public static final int TIMING = 2;
    public static final int FIRST_KEY = 3;

    /** A column of the results. */
    public record OutputValue(OutputSpec.Column column, Expression expression) {}

    /** Whether the outputs are just the aggregates, so that nothing is left to compute. */
    public boolean isPlain() {
        boolean plain = having == null && outputs.size() == aggregates.size();
        for (int i = 0; plain && i < outputs.size(); i++) {
            plain = outputs.get(i).expression() instanceof InputValue input && input.index == FIRST_KEY + keys + i;
        }
        return plain;
    }
}
