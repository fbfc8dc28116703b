package io.mullion.flink;

import io.mullion.flink.internal.Aggregators;
import io.mullion.flink.internal.FlinkStrategy;
import io.mullion.flink.internal.Reducers;
import io.mullion.functions.Combinable;
import io.mullion.internal.plan.WindowFunctions;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.process.WindowFunction;
import io.mullion.windows.Window;
import java.util.Objects;
import org.apache.flink.api.common.ExecutionConfig.ClosureCleanerLevel;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.java.ClosureCleaner;
import org.apache.flink.streaming.api.datastream.KeyedStream;

/**
 * Leads from a Flink stream to Mullion's windows.
 *
 * <pre>{@code
 * Mullion.on(trades.keyBy(Trade::symbol))
 *         .window(SlidingEventTimeWindows.of(ofHours(1), ofMinutes(1)))
 *         .aggregate(Mullion.combinable(new Volume()))
 *         .uid("volume");
 * }</pre>
 */
public final class Mullion {
    private Mullion() {}

    /** Starts a window definition. Its assigner, trigger and evictor are Mullion's, and its functions either's. */
    public static <T, K> MullionKeyedStream<T, K> on(KeyedStream<T, K> stream) {
        return new MullionKeyedStream<>(Objects.requireNonNull(stream, "stream"));
    }

    /** Makes the promise of {@link Combinable} for a function, so that overlapping windows share their work. */
    public static <T> ReduceFunction<T> combinable(ReduceFunction<T> function) {
        return new Reducers.Combining<>(function);
    }

    /** Makes the promise of {@link Combinable} for a function, so that overlapping windows share their work. */
    public static <T, ACC, R> AggregateFunction<T, ACC, R> combinable(AggregateFunction<T, ACC, R> function) {
        return new Aggregators.Promised<>(function);
    }

    /** Presents Mullion's reduce function as Flink's. If {@code reduce} took both, it could not take a lambda. */
    public static <T> ReduceFunction<T> reducer(io.mullion.functions.ReduceFunction<T> function) {
        ReduceFunction<T> plain = cleaned(function)::reduce;
        return function instanceof Combinable ? combinable(plain) : plain;
    }

    /** Presents Mullion's window function as its process function. If {@code apply} took both, it could not take a lambda. */
    public static <X, R, K, W extends Window> ProcessWindowFunction<X, R, K, W> processor(
            WindowFunction<X, R, K, W> function) {
        return WindowFunctions.of(cleaned(function));
    }

    /**
     * Presents Mullion's watermark strategy as Flink's, for {@code withIdleAdvance} and {@code withMaxJump}. Silence is
     * measured by Flink's input activity clock, so back pressure is none. Watermarks go out at Flink's interval. Flink
     * stores nothing of a generator, so after a restore the stream starts as a new one. Flink 1.20.0 lacks that clock.
     */
    public static <T> WatermarkStrategy<T> watermarks(io.mullion.time.WatermarkStrategy<T> strategy) {
        return new FlinkStrategy<>(cleaned(strategy));
    }

    /** Once an anonymous class is wrapped, the chain can no longer cut it loose from the object around it. */
    private static <F> F cleaned(F function) {
        ClosureCleaner.clean(Objects.requireNonNull(function, "function"), ClosureCleanerLevel.TOP_LEVEL, true);
        return function;
    }
}
