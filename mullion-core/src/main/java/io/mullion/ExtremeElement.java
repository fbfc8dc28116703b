package io.mullion;

import io.mullion.codec.StoredId;
import io.mullion.functions.Accessor;
import io.mullion.functions.ReduceFunction;
import io.mullion.internal.aggregate.BuiltIn;
import java.util.Objects;

/**
 * Chooses the element with the least value, or with {@code sign} -1 the greatest. Of equal ones it keeps the first or
 * the last.
 */
record ExtremeElement<T, V extends Comparable<? super V>>(Accessor<? super T, V> field, int sign, boolean first)
        implements ReduceFunction<T>, BuiltIn {
    ExtremeElement {
        Objects.requireNonNull(field, "field");
    }

    @Override
    public T reduce(T held, T next) throws Exception {
        int order = sign * Integer.signum(FieldAggregate.read(field, held).compareTo(FieldAggregate.read(field, next)));
        return order < 0 || (order == 0 && first) ? held : next;
    }

    @Override
    public StoredId storedId() {
        return StoredId.of(sign > 0 ? "mullion.minBy" : "mullion.maxBy").with("first", first);
    }
}
