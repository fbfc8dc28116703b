package io.mullion.flink;

import io.mullion.flink.internal.AggregateAdapters;
import io.mullion.flink.internal.ReduceAdapters;
import io.mullion.flink.internal.WatermarkStrategyAdapter;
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

    /**
     * Starts a window definition. Its assigner, trigger and evictor must be Mullion's. Its functions may be Flink's or
     * Mullion's.
     */
    public static <T, K> MullionKeyedStream<T, K> on(KeyedStream<T, K> stream) {
        return new MullionKeyedStream<>(Objects.requireNonNull(stream, "stream"));
    }

    /**
     * Promises that a function is {@link Combinable}, so that overlapping windows share their work. Mullion cannot
     * check the promise, and a false promise gives wrong results.
     */
    public static <T> ReduceFunction<T> combinable(ReduceFunction<T> function) {
        return new ReduceAdapters.CombinableAdapter<>(function);
    }

    /**
     * Promises that a function is {@link Combinable}, so that overlapping windows share their work. Mullion cannot
     * check the promise, and a false promise gives wrong results.
     */
    public static <T, ACC, R> AggregateFunction<T, ACC, R> combinable(AggregateFunction<T, ACC, R> function) {
        return new AggregateAdapters.CombinableAdapter<>(function);
    }

    /**
     * Wraps Mullion's reduce function as Flink's, which is what {@code reduce} takes. An overload of {@code reduce} for
     * each would make lambdas ambiguous.
     */
    public static <T> ReduceFunction<T> reducer(io.mullion.functions.ReduceFunction<T> function) {
        ReduceFunction<T> plain = cleaned(function)::reduce;
        return function instanceof Combinable ? combinable(plain) : plain;
    }

    /**
     * Wraps Mullion's window function as Mullion's process function, which is what {@code process} takes. An overload
     * of {@code apply} for it would make lambdas ambiguous.
     */
    public static <X, R, K, W extends Window> ProcessWindowFunction<X, R, K, W> processor(
            WindowFunction<X, R, K, W> function) {
        return WindowFunctions.of(cleaned(function));
    }

    /**
     * Wraps Mullion's watermark strategy as Flink's, so that any Flink job can use {@code withIdleAdvance} and {@code
     * withMaxJump}.
     *
     * <p>Watermarks go out at Flink's watermark interval. Silence is measured by Flink's input activity clock, so time
     * under back pressure does not count as silence. Flink 1.20.0 lacks that clock. Flink does not store watermark
     * generators, so after a restore the strategy treats its input as a new stream.
     */
    public static <T> WatermarkStrategy<T> watermarks(io.mullion.time.WatermarkStrategy<T> strategy) {
        return new WatermarkStrategyAdapter<>(cleaned(strategy));
    }

    /** Cuts an anonymous class loose from its enclosing object. That is no longer possible once it has been wrapped. */
    private static <F> F cleaned(F function) {
        ClosureCleaner.clean(Objects.requireNonNull(function, "function"), ClosureCleanerLevel.TOP_LEVEL, true);
        return function;
    }
}
