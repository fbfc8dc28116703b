package io.mullion.table.expr;

import io.mullion.table.row.Key;

/** What a comparison asks. */
public enum ComparisonOperator {
    EQUAL("="),
    UNEQUAL("!="),
    BELOW("<"),
    AT_MOST("<="),
    ABOVE(">"),
    AT_LEAST(">=");

    public final String sign;

    private final boolean admitsBelow;
    private final boolean admitsEqual;
    private final boolean admitsAbove;

    ComparisonOperator(String sign) {
        this.sign = sign;
        this.admitsBelow = sign.startsWith("<") || sign.startsWith("!");
        this.admitsEqual = sign.endsWith("=") && !sign.startsWith("!");
        this.admitsAbove = sign.startsWith(">") || sign.startsWith("!");
    }

    public static ComparisonOperator of(String sign) {
        for (ComparisonOperator relation : values()) {
            if (relation.sign.equals(sign)) {
                return relation;
            }
        }
        throw new IllegalArgumentException(sign);
    }

    /** Whether it asks only if two values are the same, and not which comes first. */
    public boolean isEquality() {
        return admitsBelow == admitsAbove;
    }

    /** Takes a number that is negative, zero or positive, as the left value is below, at or above the right one. */
    public boolean admits(int order) {
        return order < 0 ? admitsBelow : order == 0 ? admitsEqual : admitsAbove;
    }

    public boolean admitsTexts(String left, String right) {
        return isEquality() ? left.equals(right) == admitsEqual : admits(Key.compareCodePoints(left, right));
    }
}
