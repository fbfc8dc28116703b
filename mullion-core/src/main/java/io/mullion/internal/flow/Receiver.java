package io.mullion.internal.flow;

import java.util.List;
/**
 * Takes a stream in a running job.
 *
 * @param <T> the type of the elements
 */
public interface Receiver<T> {
    /** Takes an element. */
    void element(T element, long timestamp) throws Exception;

    /** Is told of elements that are about to come. It may prepare for them, but must not let that show. */
    default void expect(List<? extends T> elements, int from, int to) {}

    /** Takes a watermark, which is above the one before. */
    void watermark(long watermark) throws Exception;

    /** Is told that the stream has become idle, or active again. */
    void idle(boolean idle) throws Exception;
}
