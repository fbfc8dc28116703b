package io.mullion.internal.aggregate;

import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;

/**
 * A built-in aggregate that can also work on a few consecutive words of an array, so that the engine needs no object for its
 * accumulators. Such words are never asked for the result of no elements.
 *
 * @param <T> the type of the elements
 * @param <A> the type of the accumulator as an object, which is what checkpoints hold
 * @param <R> the type of the result
 */
public interface FlatAggregate<T, A, R> extends AggregateFunction<T, A, R>, Combinable {
    /** The most words that the engine keeps in place. */
    int MOST_WORDS = 32;

    /** Counts the words. */
    int width();

    /** Sets the words to those of no elements. */
    void clear(long[] words, int at);

    /** Adds an element. */
    void add(T element, long[] words, int at) throws Exception;

    /** Takes in the words at the same place of another array. */
    void merge(long[] words, long[] other, int at);

    /** Returns the result. */
    R result(long[] words, int at) throws Exception;

    /** Returns an accumulator that gives the same results. */
    A toAccumulator(long[] words, int at);

    /** Sets the words from an accumulator. */
    void toWords(A accumulator, long[] words, int at);
}
