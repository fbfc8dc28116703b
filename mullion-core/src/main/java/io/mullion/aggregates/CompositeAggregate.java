package io.mullion.aggregates;

import io.mullion.codec.StoredId;
import io.mullion.functions.Accessor;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.functions.TimestampedAggregateFunction;
import io.mullion.internal.aggregate.BuiltIn;
import io.mullion.internal.aggregate.FlatAggregate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Several aggregates at once. The accumulator is an array of theirs. */
class CompositeAggregate<T, R> implements TimestampedAggregateFunction<T, Object[], R>, BuiltIn {
    private final List<AggregateFunction<? super T, Object, ?>> parts = new ArrayList<>();
    final Accessor<List<Object>, R> finish;

    @SuppressWarnings("unchecked") // Each part is given only its own accumulators.
    CompositeAggregate(List<AggregateFunction<? super T, ?, ?>> parts, Accessor<List<Object>, R> finish) {
        parts.forEach(part -> this.parts.add((AggregateFunction<? super T, Object, ?>) Objects.requireNonNull(part)));
        this.finish = finish;
    }

    /** The whole is combinable if all its parts are. */
    static <T, R> CompositeAggregate<T, R> of(
            List<AggregateFunction<? super T, ?, ?>> parts, Accessor<List<Object>, R> finish) {
        if (parts.stream().allMatch(FlatAggregate.class::isInstance)) {
            return new FlatCompositeAggregate<>(parts, finish);
        }
        return parts.stream().allMatch(Combinable.class::isInstance)
                ? new AllCombinable<>(parts, finish)
                : new CompositeAggregate<>(parts, finish);
    }

    @Override
    public Object[] createAccumulator() throws Exception {
        Object[] accumulators = new Object[parts.size()];
        for (int i = 0; i < accumulators.length; i++) {
            accumulators[i] = parts.get(i).createAccumulator();
        }
        return accumulators;
    }

    @Override
    public Object[] add(T element, long timestamp, Object[] accumulators) throws Exception {
        for (int i = 0; i < accumulators.length; i++) {
            AggregateFunction<? super T, Object, ?> part = parts.get(i);
            accumulators[i] = part instanceof TimestampedAggregateFunction<? super T, Object, ?> timed
                    ? timed.add(element, timestamp, accumulators[i])
                    : part.add(element, accumulators[i]);
        }
        return accumulators;
    }

    @Override
    public R getResult(Object[] accumulators) throws Exception {
        List<Object> results = new ArrayList<>(accumulators.length);
        for (int i = 0; i < accumulators.length; i++) {
            results.add(parts.get(i).getResult(accumulators[i]));
        }
        return finish.get(results);
    }

    @Override
    public Object[] merge(Object[] a, Object[] b) throws Exception {
        for (int i = 0; i < a.length; i++) {
            a[i] = parts.get(i).merge(a[i], b[i]);
        }
        return a;
    }

    @Override
    public StoredId storedId() {
        return StoredId.of("mullion.all");
    }

    @Override
    public List<?> parts() {
        return parts;
    }

    private static final class AllCombinable<T, R> extends CompositeAggregate<T, R> implements Combinable {
        AllCombinable(List<AggregateFunction<? super T, ?, ?>> parts, Accessor<List<Object>, R> finish) {
            super(parts, finish);
        }
    }
}
