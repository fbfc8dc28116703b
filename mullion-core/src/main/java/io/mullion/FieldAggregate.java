package io.mullion;

import io.mullion.codec.StoredId;
import io.mullion.functions.Accessor;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.functions.ReduceFunction;
import io.mullion.internal.aggregate.BuiltIn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The sum, least or greatest of one value of the elements, for the short forms on windowed streams. The accumulator
 * holds the value so far, or null.
 */
record FieldAggregate<T, V>(StoredId storedId, Accessor<? super T, V> field, ReduceFunction<V> operation)
        implements AggregateFunction<T, @Nullable Object[], V>, Combinable, BuiltIn {

    @SuppressWarnings("unchecked") // A sum has the class of its terms.
    static <T, N extends Number> FieldAggregate<T, N> sum(Accessor<? super T, N> field) {
        return new FieldAggregate<>(StoredId.of("mullion.sum"), field, (a, b) -> (N) plus(a, b));
    }

    /** The least value, or with {@code sign} -1 the greatest. */
    static <T, V extends Comparable<? super V>> FieldAggregate<T, V> least(Accessor<? super T, V> field, int sign) {
        return new FieldAggregate<>(
                StoredId.of(sign > 0 ? "mullion.min" : "mullion.max"),
                field,
                new ExtremeElement<V, V>(value -> value, sign, true));
    }

    FieldAggregate {
        Objects.requireNonNull(field, "field");
    }

    static <T, V> V read(Accessor<? super T, V> field, T element) throws Exception {
        return Objects.requireNonNull(field.get(element), "The accessor returned null. Filter such elements out.");
    }

    private static Number plus(Number a, Number b) {
        if (a instanceof Long x && b instanceof Long y) {
            return x + y;
        } else if (a instanceof Integer x && b instanceof Integer y) {
            return x + y;
        } else if (a instanceof Double x && b instanceof Double y) {
            return x + y;
        } else if (a instanceof Float x && b instanceof Float y) {
            return x + y;
        } else if (a instanceof Short x && b instanceof Short y) {
            return (short) (x + y);
        } else if (a instanceof Byte x && b instanceof Byte y) {
            return (byte) (x + y);
        } else if (a instanceof BigDecimal x && b instanceof BigDecimal y) {
            return x.add(y);
        } else if (a instanceof BigInteger x && b instanceof BigInteger y) {
            return x.add(y);
        }
        throw new IllegalArgumentException("Cannot sum a " + a.getClass().getName() + " and a "
                + b.getClass().getName() + ". Make the accessor return one primitive type, BigDecimal or BigInteger.");
    }

    @Override
    public @Nullable Object[] createAccumulator() {
        return new Object[1];
    }

    @Override
    public @Nullable Object[] add(T element, @Nullable Object[] accumulator) throws Exception {
        return include(read(field, element), accumulator);
    }

    private @Nullable Object[] include(V value, @Nullable Object[] accumulator) throws Exception {
        V soFar = getResult(accumulator);
        accumulator[0] = soFar == null ? value : operation.reduce(soFar, value);
        return accumulator;
    }

    @Override
    @SuppressWarnings("unchecked") // Only include stores a value.
    public @Nullable V getResult(@Nullable Object[] accumulator) {
        return (V) accumulator[0];
    }

    @Override
    public @Nullable Object[] merge(@Nullable Object[] a, @Nullable Object[] b) throws Exception {
        V other = getResult(b);
        return other == null ? a : include(other, a);
    }

    @Override
    public List<?> parts() {
        return List.of(field);
    }
}
