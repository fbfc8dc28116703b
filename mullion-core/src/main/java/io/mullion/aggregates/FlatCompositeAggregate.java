package io.mullion.aggregates;

import io.mullion.functions.Accessor;
import io.mullion.functions.AggregateFunction;
import io.mullion.internal.aggregate.FlatAggregate;
import java.util.ArrayList;
import java.util.List;

/** Several aggregates that can all work on words. Their words lie side by side. */
final class FlatCompositeAggregate<T, R> extends CompositeAggregate<T, R> implements FlatAggregate<T, Object[], R> {
    private final FlatAggregate<? super T, Object, ?>[] parts;

    /** Where the words of each part start, and then where they end. */
    private final int[] starts;

    @SuppressWarnings({"unchecked", "rawtypes"}) // Each part is given only its own accumulators.
    FlatCompositeAggregate(List<AggregateFunction<? super T, ?, ?>> flatParts, Accessor<List<Object>, R> finish) {
        super(flatParts, finish);
        parts = new FlatAggregate[flatParts.size()];
        starts = new int[parts.length + 1];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = (FlatAggregate<? super T, Object, ?>) flatParts.get(i);
            starts[i + 1] = starts[i] + parts[i].width();
        }
    }

    @Override
    public int width() {
        return starts[parts.length];
    }

    @Override
    public void clear(long[] words, int at) {
        for (int i = 0; i < parts.length; i++) {
            parts[i].clear(words, at + starts[i]);
        }
    }

    @Override
    public void add(T element, long[] words, int at) throws Exception {
        for (int i = 0; i < parts.length; i++) {
            parts[i].add(element, words, at + starts[i]);
        }
    }

    @Override
    public void merge(long[] words, long[] other, int at) {
        for (int i = 0; i < parts.length; i++) {
            parts[i].merge(words, other, at + starts[i]);
        }
    }

    @Override
    public R result(long[] words, int at) throws Exception {
        List<Object> results = new ArrayList<>(parts.length);
        for (int i = 0; i < parts.length; i++) {
            results.add(parts[i].result(words, at + starts[i]));
        }
        return finish.get(results);
    }

    @Override
    public Object[] toAccumulator(long[] words, int at) {
        Object[] accumulators = new Object[parts.length];
        for (int i = 0; i < parts.length; i++) {
            accumulators[i] = parts[i].toAccumulator(words, at + starts[i]);
        }
        return accumulators;
    }

    @Override
    public void toWords(Object[] accumulators, long[] words, int at) {
        for (int i = 0; i < parts.length; i++) {
            parts[i].toWords(accumulators[i], words, at + starts[i]);
        }
    }
}
