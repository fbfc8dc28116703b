package io.mullion.internal.aggregate;

import io.mullion.codec.StoredId;
import io.mullion.functions.LongAccessor;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose accumulator is one 64-bit word: a {@code long}, or the bits of a {@code double}. The engine keeps
 * such words in place. Others who call it as a plain function get an array of the word and a count.
 *
 * @param id the name of its stored id
 * @param operation how two words combine
 * @param word gives the word of one element
 * @param <T> the type of the elements
 * @param <R> {@code Long} or {@code Double}, as the operation says
 */
public record WordAggregate<T, R>(String id, Operation operation, LongAccessor<? super T> word)
        implements FlatAggregate<T, long[], R>, BuiltIn {
    /** How two words combine. */
    public enum Operation {
        SUM(0),
        MIN(Long.MAX_VALUE),
        MAX(Long.MIN_VALUE),
        DOUBLE_SUM(Double.doubleToRawLongBits(0.0)),
        DOUBLE_MIN(Double.doubleToRawLongBits(Double.POSITIVE_INFINITY)),
        DOUBLE_MAX(Double.doubleToRawLongBits(Double.NEGATIVE_INFINITY));

        private final long identity;

        Operation(long identity) {
            this.identity = identity;
        }

        /** Returns the word of no elements. */
        public long identity() {
            return identity;
        }

        /** Combines two words. Comparisons keep this small enough to inline, which a method per constant is not. */
        public long combine(long a, long b) {
            if (this == SUM) {
                return a + b;
            }
            if (this == MAX) {
                return Math.max(a, b);
            }
            return this == MIN ? Math.min(a, b) : combineDoubles(a, b);
        }

        private long combineDoubles(long a, long b) {
            double x = Double.longBitsToDouble(a);
            double y = Double.longBitsToDouble(b);
            return Double.doubleToRawLongBits(
                    this == DOUBLE_SUM ? x + y : this == DOUBLE_MAX ? Math.max(x, y) : Math.min(x, y));
        }
    }

    /** Returns the result of a word. */
    @SuppressWarnings("unchecked") // Aggregates pairs each operation with its type of result.
    public R box(long bits) {
        if (operation == Operation.SUM || operation == Operation.MIN || operation == Operation.MAX) {
            return (R) Long.valueOf(bits);
        }
        return (R) Double.valueOf(Double.longBitsToDouble(bits));
    }

    @Override
    public long[] createAccumulator() {
        return new long[] {operation.identity, 0};
    }

    @Override
    public long[] add(T value, long[] accumulator) throws Exception {
        accumulator[0] = operation.combine(accumulator[0], word.get(value));
        accumulator[1]++;
        return accumulator;
    }

    @Override
    public @Nullable R getResult(long[] accumulator) {
        boolean undefined = accumulator[1] == 0 && operation != Operation.SUM && operation != Operation.DOUBLE_SUM;
        return undefined ? null : box(accumulator[0]);
    }

    @Override
    public long[] merge(long[] a, long[] b) {
        a[0] = operation.combine(a[0], b[0]);
        a[1] += b[1];
        return a;
    }

    @Override
    public int width() {
        return 1;
    }

    @Override
    public void clear(long[] words, int at) {
        words[at] = operation.identity;
    }

    @Override
    public void add(T element, long[] words, int at) throws Exception {
        words[at] = operation.combine(words[at], word.get(element));
    }

    @Override
    public void merge(long[] words, long[] other, int at) {
        words[at] = operation.combine(words[at], other[at]);
    }

    @Override
    public R result(long[] words, int at) {
        return box(words[at]);
    }

    /** The count only says that there are elements. */
    @Override
    public long[] toAccumulator(long[] words, int at) {
        return new long[] {words[at], 1};
    }

    @Override
    public void toWords(long[] accumulator, long[] words, int at) {
        words[at] = accumulator[0];
    }

    @Override
    public StoredId storedId() {
        return StoredId.of(id);
    }
}
