package io.mullion.time;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Hears of each element that is further ahead than {@link WatermarkStrategy#withMaxJump} allows.
 *
 * @param <T> the type of the elements
 */
@FunctionalInterface
public interface JumpListener<T> extends Serializable {
    /**
     * Called as the element comes or, at the start of a stream, once there is a trusted time to hold it against.
     *
     * @param element null only for one of a stream's first two elements, if the job was restored since it came
     * @param trusted the event time that it jumps from
     */
    void onJump(@Nullable T element, long timestamp, long trusted);
}
