package io.mullion.table.spec;

import io.mullion.table.expr.ComparisonOperator;

/** One {@code --where}. */
public record Condition(String column, ComparisonOperator relation, String value) {
    public Condition(String column, String operator, String value) {
        this(column, ComparisonOperator.of(operator), value);
    }

    public boolean isEquality() {
        return relation.isEquality();
    }

    public String spelling() {
        return column + relation.sign + value;
    }
}
