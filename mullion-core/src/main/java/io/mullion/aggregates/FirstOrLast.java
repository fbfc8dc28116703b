package io.mullion.aggregates;

import io.mullion.codec.StoredId;
import io.mullion.functions.Accessor;
import io.mullion.functions.TimestampedAggregateFunction;
import io.mullion.internal.aggregate.BuiltIn;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The value of the first or the last element by timestamp. The accumulator is that timestamp, or null, and value. */
record FirstOrLast<T, V>(Accessor<? super T, V> value, boolean last)
        implements TimestampedAggregateFunction<T, @Nullable Object[], V>, BuiltIn {
    @Override
    public @Nullable Object[] createAccumulator() {
        return new Object[2];
    }

    private boolean wins(long timestamp, @Nullable Object[] accumulator) {
        return !(accumulator[0] instanceof Long held) || (last ? timestamp >= held : timestamp < held);
    }

    @Override
    public @Nullable Object[] add(T element, long timestamp, @Nullable Object[] accumulator) throws Exception {
        if (wins(timestamp, accumulator)) {
            accumulator[0] = timestamp;
            accumulator[1] =
                    Objects.requireNonNull(value.get(element), "The accessor returned null. Filter such elements out.");
        }
        return accumulator;
    }

    @Override
    @SuppressWarnings("unchecked") // Only add stores a value.
    public @Nullable V getResult(@Nullable Object[] accumulator) {
        return (V) accumulator[1];
    }

    @Override
    public @Nullable Object[] merge(@Nullable Object[] a, @Nullable Object[] b) {
        return b[0] instanceof Long timestamp && wins(timestamp, a) ? b : a;
    }

    @Override
    public StoredId storedId() {
        return StoredId.of(last ? "mullion.last" : "mullion.first");
    }

    @Override
    public List<?> parts() {
        return List.of(value);
    }
}
