package io.mullion.testkit;

import static java.util.Objects.requireNonNull;

import io.mullion.codec.Codec;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.ReduceFunction;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A reduce function as an aggregate, which copies where a window does. The accumulator is empty at first. */
record ReduceAsAggregate<T>(ReduceFunction<T> function, Codec<T> codec)
        implements AggregateFunction<T, Optional<T>, T> {
    @Override
    public Optional<T> createAccumulator() {
        return Optional.empty();
    }

    @Override
    public Optional<T> add(T element, Optional<T> soFar) throws Exception {
        T reduced = soFar.isEmpty() ? element : function.reduce(soFar.get(), element);
        requireNonNull(reduced, "The reduce function returned null. Return an element.");
        return Optional.of(reduced == element ? codec.copy(element) : reduced);
    }

    @Override
    public @Nullable T getResult(Optional<T> soFar) {
        return soFar.orElse(null);
    }

    @Override
    public Optional<T> merge(Optional<T> a, Optional<T> b) throws Exception {
        return b.isEmpty() ? a : add(b.get(), a);
    }
}
