package io.mullion.table.expr;

import static io.mullion.table.expr.DataType.CONDITION;
import static io.mullion.table.expr.DataType.TEXT;

import java.util.List;

/** The operators on texts. */
enum TextOperator implements ScalarFunction {
    /** {@code ||}. */
    JOINING(TEXT, 2, TEXT, TEXT),
    LIKE(CONDITION, 2, TEXT, TEXT),
    ILIKE(CONDITION, 2, TEXT, TEXT);

    @SuppressWarnings("ImmutableEnumChecker") // Its list is one of List.of.
    private final Signature signature;

    TextOperator(DataType result, int least, DataType... parameters) {
        this.signature = new Signature(result, least, parameters);
    }

    @Override
    public Signature signature() {
        return signature;
    }

    @Override
    public Body bind(List<Term> arguments) {
        return switch (this) {
            case JOINING ->
                a -> {
                    FunctionCall.checkLength(
                            (long) a.text(0).length() + a.text(1).length());
                    return a.text(0).concat(a.text(1));
                };
            case LIKE -> a -> isLike(a.text(0), a.text(1));
            case ILIKE -> {
                String constant = arguments.get(1).textIfConstant();
                String lowered = constant == null ? null : TextFunction.lower(constant);
                yield a -> isLike(
                        TextFunction.lower(a.text(0)), lowered != null ? lowered : TextFunction.lower(a.text(1)));
            }
        };
    }

    /**
     * On a mismatch only the last {@code %} takes one more character, so the work is at most the product of the
     * lengths.
     */
    private static boolean isLike(String text, String pattern) {
        int at = 0;
        int next = 0;
        int afterPercent = -1;
        int retry = 0;
        while (at < text.length()) {
            int wanted = next < pattern.length() ? pattern.charAt(next) : -1;
            if (wanted == '%') {
                afterPercent = ++next;
                retry = at;
                if (next == pattern.length()) {
                    return true;
                }
            } else if (wanted == '_' || wanted == text.charAt(at)) {
                at = wanted == '_' ? text.offsetByCodePoints(at, 1) : at + 1;
                next++;
            } else if (afterPercent >= 0) {
                retry = text.offsetByCodePoints(retry, 1);
                at = retry;
                next = afterPercent;
            } else {
                return false;
            }
        }
        while (next < pattern.length() && pattern.charAt(next) == '%') {
            next++;
        }
        return next == pattern.length();
    }
}
