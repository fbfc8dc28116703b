package io.mullion.testkit;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Says when two values count as the same: if they are equal, or made of parts that count as the same. */
final class Likeness<R> {
    private double tolerance;
    private @Nullable BiPredicate<? super R, ? super R> own;

    void within(double allowed) {
        if (!(allowed >= 0 && allowed < 1)) {
            throw new IllegalArgumentException("A tolerance of " + allowed
                    + " is no share of a number. Give one from 0 to below 1, such as 1e-9.");
        }
        tolerance = allowed;
    }

    void comparingBy(BiPredicate<? super R, ? super R> same) {
        own = requireNonNull(same, "same");
    }

    @SuppressWarnings("unchecked") // Results have this type.
    boolean ofResults(@Nullable Object expected, @Nullable Object actual) {
        return (own == null || expected == null || actual == null)
                ? of(expected, actual)
                : own.test((R) expected, (R) actual);
    }

    boolean of(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null || a.equals(b)) {
            return Objects.equals(a, b);
        }
        if (a instanceof List<?> x && b instanceof List<?> y) {
            return of(x.toArray(), y.toArray());
        }
        if (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y) {
            return x.keySet().equals(y.keySet()) && x.keySet().stream().allMatch(key -> of(x.get(key), y.get(key)));
        }
        if (!a.getClass().equals(b.getClass())) {
            return false;
        }
        if (a instanceof Double || a instanceof Float) {
            return close(((Number) a).doubleValue(), ((Number) b).doubleValue());
        }
        if (a.getClass().isArray()) {
            return Array.getLength(a) == Array.getLength(b)
                    && IntStream.range(0, Array.getLength(a)).allMatch(i -> of(Array.get(a, i), Array.get(b, i)));
        }
        Map<String, @Nullable Object> fields = a.getClass().isRecord() ? Fields.of(a) : null;
        return fields != null && of(fields, Fields.of(b));
    }

    private boolean close(double x, double y) {
        return Double.isFinite(x)
                && Double.isFinite(y)
                && tolerance > 0
                && Math.abs(x - y) <= tolerance * Math.max(1, Math.max(Math.abs(x), Math.abs(y)));
    }

    /** Explains two values that print alike but are not the same. */
    static String lookalikes(Object a, Object b) {
        return a.getClass().equals(b.getClass())
                ? "Two values of " + a.getClass().getTypeName() + " look alike but are not equal. Give the class an"
                        + " equals(), or use comparingBy()."
                : "Two values look alike, but one is a " + a.getClass().getTypeName() + " and the other a "
                        + b.getClass().getTypeName() + ".";
    }
}
