package io.mullion.testkit;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares values. Two values are the same if they are equal, or if they are made of parts that are the same. */
final class Likeness<R> {
    private double tolerance;
    private @Nullable BiPredicate<? super R, ? super R> custom;

    void within(double allowed) {
        if (!(allowed >= 0 && allowed < 1)) {
            throw new IllegalArgumentException("The tolerance is " + allowed
                    + ", but it must be at least 0 and below 1. It is a relative difference, such as 1e-9.");
        }
        tolerance = allowed;
    }

    void comparingBy(BiPredicate<? super R, ? super R> same) {
        custom = requireNonNull(same, "same");
    }

    @SuppressWarnings("unchecked") // Results have this type.
    boolean areSameResults(@Nullable Object expected, @Nullable Object actual) {
        return (custom == null || expected == null || actual == null)
                ? areSame(expected, actual)
                : custom.test((R) expected, (R) actual);
    }

    boolean areSame(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null || a.equals(b)) {
            return Objects.equals(a, b);
        }
        if (a instanceof List<?> x && b instanceof List<?> y) {
            return areSame(x.toArray(), y.toArray());
        }
        if (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y) {
            return x.keySet().equals(y.keySet())
                    && x.keySet().stream().allMatch(key -> areSame(x.get(key), y.get(key)));
        }
        if (!a.getClass().equals(b.getClass())) {
            return false;
        }
        if (a instanceof Double || a instanceof Float) {
            return close(((Number) a).doubleValue(), ((Number) b).doubleValue());
        }
        if (a.getClass().isArray()) {
            return Array.getLength(a) == Array.getLength(b)
                    && IntStream.range(0, Array.getLength(a)).allMatch(i -> areSame(Array.get(a, i), Array.get(b, i)));
        }
        Map<String, @Nullable Object> fields = a.getClass().isRecord() ? Fields.of(a) : null;
        return fields != null && areSame(fields, Fields.of(b));
    }

    private boolean close(double x, double y) {
        return Double.isFinite(x)
                && Double.isFinite(y)
                && tolerance > 0
                && Math.abs(x - y) <= tolerance * Math.max(1, Math.max(Math.abs(x), Math.abs(y)));
    }

    /** Explains two values that print alike but are not the same. */
    static String explainSameText(Object a, Object b) {
        return a.getClass().equals(b.getClass())
                ? "Two values of " + a.getClass().getTypeName() + " look alike but are not equal. Give the class an"
                        + " equals(), or use comparingBy()."
                : "Two values look alike, but one is a " + a.getClass().getTypeName() + " and the other a "
                        + b.getClass().getTypeName() + ".";
    }
}
