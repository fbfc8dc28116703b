package io.mullion.time;

/**
 * Works out the watermarks of one stream in one job.
 *
 * @param <T> the type of the elements
 */
public interface WatermarkGenerator<T> {
    /** Sees an element, after the element has been passed on. */
    void onEvent(T event, long eventTimestamp, WatermarkOutput output);

    /** Called after each element, and whenever the job's clock moves. */
    void onPeriodicEmit(WatermarkOutput output);
}
