package io.mullion.aggregates;

import static io.mullion.aggregates.DoublesAggregate.get;
import static io.mullion.aggregates.DoublesAggregate.increase;
import static io.mullion.aggregates.DoublesAggregate.set;

import io.mullion.codec.StoredId;
import io.mullion.functions.DoubleAccessor;

/**
 * The sample variance or its root. The accumulator is the count, the first value, the mean's distance from that value,
 * and the sum of squared distances from the mean (Welford's method, and Chan's to merge). Measuring from the first value
 * keeps the mean's digits where the values are large and close together.
 */
record Variance<T>(DoubleAccessor<? super T> value, boolean root) implements DoublesAggregate<T> {
    private static final int ORIGIN = 1;
    private static final int MEAN = 2;
    private static final int SQUARES = 3;

    @Override
    public int width() {
        return 4;
    }

    @Override
    public void add(T element, long[] words, int at) throws Exception {
        addValue(value.get(element), words, at);
    }

    private static void addValue(double number, long[] words, int at) {
        if (get(words, at + COUNT) == 0) {
            set(words, at + ORIGIN, number);
        }
        increase(words, at + COUNT, 1);
        double x = number - get(words, at + ORIGIN);
        double distance = x - get(words, at + MEAN);
        increase(words, at + MEAN, distance / get(words, at + COUNT));
        increase(words, at + SQUARES, distance * (x - get(words, at + MEAN)));
    }

    @Override
    public Double result(long[] words, int at) {
        double count = get(words, at + COUNT);
        double variance = count == 1 ? Double.NaN : get(words, at + SQUARES) / (count - 1);
        return root ? Math.sqrt(variance) : variance;
    }

    @Override
    public void merge(long[] words, long[] other, int at) {
        double own = get(words, at + COUNT);
        double others = get(other, at + COUNT);
        if (own == 0) {
            System.arraycopy(other, at, words, at, width());
        } else if (others == 1) {
            // So that an element gives the same bits whether it is added or merged.
            addValue(get(other, at + ORIGIN), words, at);
        } else if (others > 0) {
            double count = own + others;
            double distance = (get(other, at + ORIGIN) - get(words, at + ORIGIN))
                    + (get(other, at + MEAN) - get(words, at + MEAN));
            increase(words, at + SQUARES, get(other, at + SQUARES) + distance * distance * (own * others / count));
            increase(words, at + MEAN, distance * (others / count));
            set(words, at + COUNT, count);
        }
    }

    @Override
    public StoredId storedId() {
        return StoredId.of("mullion.variance");
    }
}
