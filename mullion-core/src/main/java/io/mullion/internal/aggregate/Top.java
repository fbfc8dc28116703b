package io.mullion.internal.aggregate;

import io.mullion.codec.StoredId;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * The highest elements. The accumulator is a count and so many candidates, which are cut to {@code n} when they have
 * reached twice that. So an element costs O(log n), amortised.
 *
 * @param n how many elements to give
 * @param order says which are highest
 * @param <T> the type of the elements
 */
public record Top<T>(int n, Comparator<? super T> order)
        implements AggregateFunction<T, Object[], List<T>>, Combinable, BuiltIn {
    /** Refuses to give nothing. */
    public Top {
        Objects.requireNonNull(order, "order");
        if (n < 1) {
            throw new IllegalArgumentException("There is no top " + n + ". Ask for at least 1.");
        }
    }

    /** Returns the highest of some candidates, highest first. */
    public List<T> of(Collection<T> candidates) {
        List<T> ranked = new ArrayList<>(candidates);
        ranked.sort(Collections.reverseOrder(order));
        return new ArrayList<>(ranked.subList(0, Math.min(n, ranked.size())));
    }

    /** Tells whether so many candidates should be cut before another joins them. */
    public boolean isFull(int candidates) {
        return candidates / 2 >= n;
    }

    @Override
    public Object[] createAccumulator() {
        return new Object[] {0};
    }

    @Override
    public Object[] add(T element, Object[] accumulator) {
        int count = (int) accumulator[0];
        if (isFull(count)) {
            System.arraycopy(getResult(accumulator).toArray(), 0, accumulator, 1, n);
            Arrays.fill(accumulator, n + 1, count + 1, null);
            count = n;
        }
        Object[] roomy = count + 1 < accumulator.length ? accumulator : Arrays.copyOf(accumulator, 2 * count + 2);
        roomy[0] = count + 1;
        roomy[count + 1] = element;
        return roomy;
    }

    @SuppressWarnings("unchecked") // Only add stores candidates.
    private List<T> candidates(Object[] accumulator) {
        return (List<T>) Arrays.asList(accumulator).subList(1, 1 + (int) accumulator[0]);
    }

    @Override
    public List<T> getResult(Object[] accumulator) {
        return of(candidates(accumulator));
    }

    @Override
    public Object[] merge(Object[] a, Object[] b) {
        Object[] merged = a;
        for (T element : candidates(b)) {
            merged = add(element, merged);
        }
        return merged;
    }

    @Override
    public StoredId storedId() {
        return StoredId.of("mullion.top").with("n", n);
    }
}
