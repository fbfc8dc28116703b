package io.mullion.functions;

/**
 * Takes values out of a job, on the thread that called the job.
 *
 * @param <T> the type of the values
 */
@FunctionalInterface
public interface Callback<T> {
    /** Takes one value. An exception fails the job. */
    void accept(T value) throws Exception;
}
