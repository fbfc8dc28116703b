package io.mullion.aggregates;

import io.mullion.internal.aggregate.BuiltIn;
import io.mullion.internal.aggregate.FlatAggregate;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An aggregate whose accumulator is a few doubles that start as zeros, the first of which counts the elements. It computes on their bits. */
interface DoublesAggregate<T> extends FlatAggregate<T, double[], Double>, BuiltIn {
    int COUNT = 0;

    static double get(long[] words, int at) {
        return Double.longBitsToDouble(words[at]);
    }

    static void set(long[] words, int at, double value) {
        words[at] = Double.doubleToRawLongBits(value);
    }

    static void increase(long[] words, int at, double by) {
        set(words, at, get(words, at) + by);
    }

    @Override
    default void clear(long[] words, int at) {
        Arrays.fill(words, at, at + width(), 0);
    }

    @Override
    default double[] toAccumulator(long[] words, int at) {
        return fill(createAccumulator(), words, at);
    }

    private static double[] fill(double[] accumulator, long[] words, int at) {
        for (int i = 0; i < accumulator.length; i++) {
            accumulator[i] = get(words, at + i);
        }
        return accumulator;
    }

    @Override
    default void toWords(double[] accumulator, long[] words, int at) {
        for (int i = 0; i < accumulator.length; i++) {
            set(words, at + i, accumulator[i]);
        }
    }

    private long[] wordsOf(double[] accumulator) {
        long[] words = new long[width()];
        toWords(accumulator, words, 0);
        return words;
    }

    @Override
    default double[] createAccumulator() {
        return new double[width()];
    }

    @Override
    default double[] add(T element, double[] accumulator) throws Exception {
        long[] words = wordsOf(accumulator);
        add(element, words, 0);
        return fill(accumulator, words, 0);
    }

    @Override
    default double[] merge(double[] a, double[] b) {
        long[] words = wordsOf(a);
        merge(words, wordsOf(b), 0);
        return fill(a, words, 0);
    }

    @Override
    default @Nullable Double getResult(double[] accumulator) throws Exception {
        return accumulator[COUNT] == 0 ? null : result(wordsOf(accumulator), 0);
    }
}
