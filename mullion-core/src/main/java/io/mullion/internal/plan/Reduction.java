package io.mullion.internal.plan;

import io.mullion.codec.StoredType;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.functions.ReduceFunction;
import io.mullion.internal.aggregate.FlatAggregate;
import io.mullion.internal.aggregate.WordAggregate;
import io.mullion.internal.contents.AggregateFold;
import io.mullion.internal.contents.FlatFold;
import io.mullion.internal.contents.FoldContents;
import io.mullion.internal.contents.ReduceFold;
import io.mullion.internal.contents.WordFold;
import io.mullion.internal.user.FiringSink;
import io.mullion.process.RichFunction;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is done with the elements before the window function sees them.
 *
 * @param <T> the type of the elements
 * @param <X> what the window function is given
 */
public sealed interface Reduction<T, X> extends Serializable {
    /** The refusal of a rich function. */
    String NOT_RICH = "The reduce or aggregate function of a window cannot be a rich function."
            + " Pass a plain one, and beside it a window function, which may be rich.";

    /** The obstacle that most slow plans have. */
    String NOT_COMBINABLE = " is not Combinable; if it can keep that promise, let it implement the interface";

    /** Returns the fold, or null if the elements are kept. {@code words} allows accumulators that cannot be empty. */
    @Nullable
    FoldContents<T> fold(StoredType<T> elementType, boolean words, FiringSink<X> sink);

    /** Returns why partial results cannot be shared, with the cure, or null if they can. */
    @Nullable
    String whyNotCombinable(StoredType<T> elementType);

    private static void refuseRich(Object function) {
        if (Objects.requireNonNull(function, "function") instanceof RichFunction) {
            throw new UnsupportedOperationException(NOT_RICH);
        }
    }

    /**
     * Keeps the elements.
     *
     * @param <T> the type of the elements
     */
    record None<T>() implements Reduction<T, T> {
        @Override
        public @Nullable FoldContents<T> fold(StoredType<T> elementType, boolean words, FiringSink<T> sink) {
            return null;
        }

        @Override
        public String whyNotCombinable(StoredType<T> elementType) {
            return "the function sees every element; a Combinable aggregate would not have to";
        }
    }

    /**
     * Reduces the elements.
     *
     * @param function the user's function
     * @param <T> the type of the elements
     */
    record Reduce<T>(ReduceFunction<T> function) implements Reduction<T, T> {
        /** Refuses a rich function. */
        public Reduce {
            refuseRich(function);
        }

        @Override
        public FoldContents<T> fold(StoredType<T> elementType, boolean words, FiringSink<T> sink) {
            return new ReduceFold<>(function, elementType, sink);
        }

        @Override
        public @Nullable String whyNotCombinable(StoredType<T> elementType) {
            if (!(function instanceof Combinable)) {
                return "the reduce function" + NOT_COMBINABLE;
            }
            return elementType.codec() == null
                    ? "sharing a reduced value needs copies; give the stream a codec with withCodec"
                    : null;
        }
    }

    /**
     * Aggregates the elements.
     *
     * @param function the user's function
     * @param accumulatorType what is known of its accumulators
     * @param <T> the type of the elements
     * @param <A> the type of the accumulator
     * @param <X> the type of the result
     */
    record Aggregate<T, A, X>(AggregateFunction<? super T, A, X> function, StoredType<A> accumulatorType)
            implements Reduction<T, X> {
        /** Refuses a rich function. */
        public Aggregate {
            refuseRich(function);
        }

        @Override
        @SuppressWarnings("unchecked") // A built-in aggregate has the function's own types.
        public FoldContents<T> fold(StoredType<T> elementType, boolean words, FiringSink<X> sink) {
            if (words && (Object) function instanceof WordAggregate<?, ?> word) {
                return new WordFold<>((WordAggregate<? super T, X>) word, sink);
            }
            return words
                            && (Object) function instanceof FlatAggregate<?, ?, ?> flat
                            && flat.width() > 0
                            && flat.width() <= FlatAggregate.MOST_WORDS
                    ? new FlatFold<>((FlatAggregate<? super T, A, X>) flat, accumulatorType, sink)
                    : new AggregateFold<T, A, X>(function, accumulatorType, sink);
        }

        @Override
        public @Nullable String whyNotCombinable(StoredType<T> elementType) {
            return function instanceof Combinable ? null : "the aggregate function" + NOT_COMBINABLE;
        }

        @Nullable
        X ofNothing() throws Exception {
            return function.getResult(function.createAccumulator());
        }
    }
}
