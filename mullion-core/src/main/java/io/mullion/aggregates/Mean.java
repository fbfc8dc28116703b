package io.mullion.aggregates;

import static io.mullion.aggregates.DoublesAggregate.get;
import static io.mullion.aggregates.DoublesAggregate.increase;
import static io.mullion.aggregates.DoublesAggregate.set;

import io.mullion.codec.StoredId;
import io.mullion.functions.DoubleAccessor;

/** The mean. The accumulator is the count, the sum, and what rounding has taken from the sum (Neumaier's method). */
record Mean<T>(DoubleAccessor<? super T> value) implements DoublesAggregate<T> {
    private static final int SUM = 1;
    private static final int LOST = 2;

    @Override
    public int width() {
        return 3;
    }

    @Override
    public void add(T element, long[] words, int at) throws Exception {
        addToSum(words, at, value.get(element));
        increase(words, at + COUNT, 1);
    }

    private static void addToSum(long[] words, int at, double x) {
        double before = get(words, at + SUM);
        double sum = before + x;
        increase(words, at + LOST, Math.abs(before) >= Math.abs(x) ? before - sum + x : x - sum + before);
        set(words, at + SUM, sum);
    }

    @Override
    public Double result(long[] words, int at) {
        double sum = get(words, at + SUM);
        return (Double.isFinite(sum) ? sum + get(words, at + LOST) : sum) / get(words, at + COUNT);
    }

    @Override
    public void merge(long[] words, long[] other, int at) {
        addToSum(words, at, get(other, at + SUM));
        increase(words, at + LOST, get(other, at + LOST));
        increase(words, at + COUNT, get(other, at + COUNT));
    }

    @Override
    public StoredId storedId() {
        return StoredId.of("mullion.average");
    }
}
