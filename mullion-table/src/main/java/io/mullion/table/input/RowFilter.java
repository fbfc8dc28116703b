package io.mullion.table.input;

import io.mullion.table.expr.AndOrExpression;
import io.mullion.table.expr.Expression;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.InputSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Applies {@code --where} and {@code --filter} to the row of a frame. */
final class RowFilter {
    private final RowFrame frame;
    private final List<Expression> conditions = new ArrayList<>();
    private final Expression all;

    /** Keeps only the conditions that are wanted. */
    RowFilter(InputSpec spec, RowFrame frame, Predicate<Expression> wanted) {
        this.frame = frame;
        for (Condition condition : spec.where()) {
            conditions.add(WhereCondition.of(condition, spec, frame));
        }
        conditions.addAll(spec.program().filters());
        conditions.removeIf(wanted.negate());
        this.all = AndOrExpression.allOf(conditions);
    }

    /** Null if there is no condition. */
    static @Nullable RowFilter of(InputSpec spec, RowFrame frame) {
        return spec.filters() ? new RowFilter(spec, frame, condition -> true) : null;
    }

    /** @throws RowException if a condition cannot be computed, and no other drops the row */
    boolean admits() {
        return all.holds(frame);
    }

    /**
     * Whether a {@code !=} of {@code --where} names the row's very text. Only such a condition may drop a row whose
     * fields may be in the wrong columns.
     */
    boolean excludesByName(RawRows rows, int row) {
        return conditions.stream()
                .anyMatch(each -> each instanceof WhereCondition test && test.excludesByName(rows, row));
    }
}
