package io.mullion.functions;

/**
 * An aggregate that sees the timestamp of each element.
 *
 * @param <IN> the type of the elements
 * @param <ACC> the type of the accumulator
 * @param <OUT> the type of the result
 */
public interface TimestampedAggregateFunction<IN, ACC, OUT> extends AggregateFunction<IN, ACC, OUT> {
    /** Adds an element. The timestamp is {@code Long.MIN_VALUE} if it has none. */
    ACC add(IN value, long timestamp, ACC accumulator) throws Exception;

    /** Adds an element that has no timestamp. */
    @Override
    default ACC add(IN value, ACC accumulator) throws Exception {
        return add(value, Long.MIN_VALUE, accumulator);
    }
}
