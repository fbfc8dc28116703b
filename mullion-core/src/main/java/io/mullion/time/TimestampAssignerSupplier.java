package io.mullion.time;

import java.io.Serializable;

/**
 * Creates a {@link TimestampAssigner} for each job.
 *
 * @param <T> the type of the elements
 */
@FunctionalInterface
public interface TimestampAssignerSupplier<T> extends Serializable {
    /** Returns an assigner. */
    TimestampAssigner<T> createTimestampAssigner(Context context);

    /** Given to a supplier. It has nothing to offer: Flink's holds only a metric group. */
    interface Context {}
}
