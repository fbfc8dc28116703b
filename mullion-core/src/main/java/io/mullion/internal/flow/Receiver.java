package io.mullion.internal.flow;

import io.mullion.internal.collections.Batch;

/**
 * Takes a stream in a running job.
 *
 * @param <T> the type of the elements
 */
public interface Receiver<T> {
    /** Takes an element. */
    void element(T element, long timestamp) throws Exception;

    /** Takes several elements and watermarks, with the same outcome as if they came one by one. */
    default void batch(Batch<? extends T> batch) throws Exception {
        batch.play(new Batch.Player() {
            @Override
            public void elements(int from, int to) throws Exception {
                for (int i = from; i < to; i++) {
                    element(batch.element(i), batch.timestamp(i));
                }
            }

            @Override
            public void watermark(long watermark) throws Exception {
                Receiver.this.watermark(watermark);
            }
        });
    }

    /** Takes a watermark. After a restore, it may be one that a step with state has passed already. */
    void watermark(long watermark) throws Exception;

    /** Is told that the stream has become idle, or active again. */
    void idle(boolean idle) throws Exception;
}
