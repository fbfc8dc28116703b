package io.mullion.table.spec;

/**
 * One {@code --where}.
 *
 * @param operator one of {@code = != < <= > >=}
 */
public record Condition(String column, String operator, String value) {
    /** Whether it asks only if two values are the same, and not which comes first. */
    public boolean isEquality() {
        return operator.equals("=") || operator.equals("!=");
    }

    /** Takes a number that is negative, zero or positive, as the cell is below, at or above the value. */
    public boolean admits(int order) {
        char first = operator.charAt(0);
        if (first == '!') {
            return order != 0;
        }
        return order == 0 ? operator.endsWith("=") : first == (order < 0 ? '<' : '>');
    }

    public String spelling() {
        return column + operator + value;
    }
}
