package io.mullion.time;

import io.mullion.internal.util.Times;
import java.time.Duration;
import java.util.Objects;

/**
 * Says where a stream's timestamps and watermarks come from. Unlike in Flink, the watermark is brought up to date after
 * each element, not on a timer, so the same input always gives the same results.
 *
 * @param <T> the type of the elements
 */
public interface WatermarkStrategy<T> extends TimestampAssignerSupplier<T>, WatermarkGeneratorSupplier<T> {
    /** For elements whose timestamps never fall. */
    static <T> WatermarkStrategy<T> forMonotonousTimestamps() {
        return forBoundedOutOfOrderness(Duration.ZERO);
    }

    /** For elements that are at most this far behind the newest. The watermark stays that far, and 1 ms, behind. */
    static <T> WatermarkStrategy<T> forBoundedOutOfOrderness(Duration maxOutOfOrderness) {
        long bound = Times.notNegative(maxOutOfOrderness, "The out-of-orderness");
        return context -> new BoundedDisorder<>(bound);
    }

    /** For watermarks from your own generator. */
    static <T> WatermarkStrategy<T> forGenerator(WatermarkGeneratorSupplier<T> generatorSupplier) {
        return generatorSupplier::createWatermarkGenerator;
    }

    /** For a watermark that moves only by hand, and at the end of the input. */
    static <T> WatermarkStrategy<T> noWatermarks() {
        return context -> new NoWatermarks<>();
    }

    /** Keeps the timestamps that the elements already have. */
    @Override
    default TimestampAssigner<T> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
        return (element, recordTimestamp) -> recordTimestamp;
    }

    /** Returns this strategy with timestamps that are read from the elements. */
    default WatermarkStrategy<T> withTimestampAssigner(SerializableTimestampAssigner<T> timestampAssigner) {
        Objects.requireNonNull(timestampAssigner, "timestampAssigner");
        return new ComposedStrategy<>(context -> timestampAssigner, this);
    }

    /** Returns this strategy with timestamps from an assigner that is created for each job. */
    default WatermarkStrategy<T> withTimestampAssigner(TimestampAssignerSupplier<T> timestampAssigner) {
        return new ComposedStrategy<>(Objects.requireNonNull(timestampAssigner, "timestampAssigner"), this);
    }

    /**
     * Returns this strategy for a stream that may fall silent. As in Flink, the first move of the job's clock after
     * an element starts the timeout. Once a later move is past it, the stream no longer holds back the watermark of a
     * union. In a live job, a stream is not idle while elements wait at an input that feeds it.
     */
    default WatermarkStrategy<T> withIdleness(Duration idleTimeout) {
        long timeout = Times.positive(idleTimeout, "The idle timeout");
        return new ComposedStrategy<>(
                this, context -> new Idleness<T>(timeout, context).around(createWatermarkGenerator(context)));
    }

    /**
     * Returns this strategy with event time that runs on while the input is silent, so that the last windows fire. Once
     * no element has come for the timeout, the watermark is what it would be after an element with the largest
     * timestamp so far plus the silence. Earlier silences of that length count too, back to the element that last
     * raised the watermark. An element that comes afterwards with an older time may be late.
     *
     * <p>Silence is measured by {@link WatermarkGeneratorSupplier.Context#getInputActivityTime}. Unless the job is live,
     * set its clock before each element.
     */
    default WatermarkStrategy<T> withIdleAdvance(Duration idleTimeout) {
        long timeout = Times.positive(idleTimeout, "The idle timeout");
        return new ComposedStrategy<>(
                this, context -> new IdleAdvance<T>(timeout, context).around(createWatermarkGenerator(context)));
    }

    /**
     * Returns this strategy guarded against wrong clocks. Without the guard, one timestamp from the far future moves
     * the watermark there, and makes all later elements late.
     *
     * <p>With it, an element that is more than {@code maxJump} ahead of the largest trusted timestamp still enters its
     * windows, but does not move the watermark. Any other element is trusted at once. If three elements one after
     * another are too far ahead, the jump is taken for real: the earliest of the three becomes trusted, and so do the
     * other two if they are then within {@code maxJump}. An element that is more out of order than the strategy allows
     * does not interrupt such a series. At the start of a stream nothing is trusted, so the watermark first moves with
     * the third element.
     *
     * <p>The guard combines with {@link #withIdleAdvance}, in either order. During a silence, event time then runs on
     * from the largest trusted timestamp, and jumps are measured from where event time has got to. If the input falls
     * silent after only two elements, the earlier becomes trusted. A single element becomes trusted only if its
     * timestamp was within {@code maxJump} of the job's clock.
     */
    default WatermarkStrategy<T> withMaxJump(Duration maxJump) {
        return withMaxJump(maxJump, (element, timestamp, trusted) -> {});
    }

    /** As {@link #withMaxJump(Duration)}, and reports each element that is too far ahead. */
    default WatermarkStrategy<T> withMaxJump(Duration maxJump, JumpListener<? super T> listener) {
        long jump = Times.positive(maxJump, "The maximum jump");
        Objects.requireNonNull(listener, "listener");
        return new ComposedStrategy<>(
                this, context -> new MaxJump<T>(jump, listener, context).around(createWatermarkGenerator(context)));
    }
}
