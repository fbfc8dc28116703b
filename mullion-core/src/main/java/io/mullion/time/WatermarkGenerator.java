package io.mullion.time;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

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

    /**
     * Writes what a checkpoint must hold of this generator. The watermark is kept in any case and never falls, so one
     * that only follows the largest timestamp needs nothing.
     */
    default void writeState(DataOutput out) throws IOException {}

    /** Reads what {@link #writeState} wrote. It is not called if that was nothing. */
    default void readState(DataInput in) throws IOException {}
}
