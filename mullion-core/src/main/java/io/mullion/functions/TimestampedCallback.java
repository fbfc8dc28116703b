package io.mullion.functions;

/**
 * Takes values out of a job, with their timestamps.
 *
 * @param <T> the type of the values
 */
@FunctionalInterface
public interface TimestampedCallback<T> {
    /** Takes one value. The timestamp is {@code Long.MIN_VALUE} if it has none. An exception fails the job. */
    void accept(T value, long timestamp) throws Exception;
}
