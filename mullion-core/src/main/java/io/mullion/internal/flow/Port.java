package io.mullion.internal.flow;

/**
 * Stands for one stream of a pipeline, until a job wires its readers to its writer.
 *
 * @param <T> the type of the elements
 */
@SuppressWarnings("UnusedTypeParameter") // It ties the readers of a stream to its writer.
public final class Port<T> {
    /** Creates a stream that is unlike any other. */
    public Port() {}
}
