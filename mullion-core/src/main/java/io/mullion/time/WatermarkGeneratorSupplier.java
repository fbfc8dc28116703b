package io.mullion.time;

import java.io.Serializable;

/**
 * Creates a {@link WatermarkGenerator} for each job.
 *
 * @param <T> the type of the elements
 */
@FunctionalInterface
public interface WatermarkGeneratorSupplier<T> extends Serializable {
    /** Returns a new generator. */
    WatermarkGenerator<T> createWatermarkGenerator(Context context);

    /** What a generator can ask of its job. */
    @FunctionalInterface
    interface Context {
        /** Returns the job's clock. */
        long getCurrentProcessingTime();

        /**
         * Returns milliseconds, from any origin, that pass only while the input could be heard. In a live job they
         * stand still while an input that feeds the stream has a backlog, while the job is blocked in a function, a
         * callback or a checkpoint, and between two runs. In any other job they follow its clock.
         */
        default long getInputActivityTime() {
            return getCurrentProcessingTime();
        }

        /**
         * Returns the clock at which this run of a live job began, or {@link Long#MIN_VALUE} in any other job. Nobody
         * listened between a checkpoint and then, so that time is no silence.
         */
        default long getLiveSince() {
            return Long.MIN_VALUE;
        }
    }
}
