package io.mullion.flink;

import io.mullion.assigners.WindowAssigner;
import io.mullion.codec.StoredType;
import io.mullion.evictors.Evictor;
import io.mullion.flink.internal.OperatorSpec;
import io.mullion.flink.internal.ReductionSpec;
import io.mullion.flink.internal.WindowFunctionSpec;
import io.mullion.flink.internal.WindowsOperator;
import io.mullion.internal.plan.Windowing;
import io.mullion.internal.util.TimeDomain;
import io.mullion.triggers.Trigger;
import io.mullion.windows.Window;
import java.time.Duration;
import java.util.Objects;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * The windows of a keyed Flink stream. A setting, such as {@link #trigger}, changes this object. A function, such as
 * that of {@code aggregate}, then adds an operator to the job, with the settings made so far. If Flink cannot work out
 * the type of the results, call {@code returns} on the resulting stream.
 *
 * @param <T> the type of the elements
 * @param <K> the type of the key
 * @param <W> the type of the windows, as Mullion's parts and functions see them
 * @param <FW> the type of the windows, as Flink's functions see them
 */
public final class MullionWindowedStream<
        T, K, W extends Window, FW extends org.apache.flink.streaming.api.windowing.windows.Window> {
    private static final long CACHE_BYTES = 64L << 20;

    private final KeyedStream<T, K> input;
    private Windowing<T, W> windowing;
    private @Nullable OutputTag<T> lateTag;
    private @Nullable TypeInformation<?> accumulatorType;
    private long cacheBytes = CACHE_BYTES;

    MullionWindowedStream(KeyedStream<T, K> input, WindowAssigner<? super T, W> assigner) {
        this(input, Windowing.<T, W>of(assigner, StoredType.unknown()));
    }

    MullionWindowedStream(KeyedStream<T, K> input, Windowing<T, W> windowing) {
        this.input = input;
        this.windowing = windowing;
    }

    /** Replaces the assigner's default trigger. A trigger for session windows must be able to merge. */
    public MullionWindowedStream<T, K, W, FW> trigger(Trigger<? super T, ? super W> trigger) {
        windowing = windowing.withTrigger(trigger);
        return this;
    }

    /** Sets an evictor. */
    public MullionWindowedStream<T, K, W, FW> evictor(Evictor<? super T, ? super W> evictor) {
        windowing = windowing.withEvictor(evictor);
        return this;
    }

    /** Keeps event-time windows this long after their end. Each element that comes meanwhile fires its window again. */
    public MullionWindowedStream<T, K, W, FW> allowedLateness(Duration lateness) {
        windowing = windowing.withLateness(lateness);
        return this;
    }

    /** Sends the elements that are too late for all their windows to a side output of the results. */
    public MullionWindowedStream<T, K, W, FW> sideOutputLateData(OutputTag<T> outputTag) {
        lateTag = input.getExecutionEnvironment().clean(Objects.requireNonNull(outputTag, "outputTag"));
        return this;
    }

    /** Gives a result for empty windows too, as {@link io.mullion.WindowedStream#fillEmptyWindows} does. */
    public MullionWindowedStream<T, K, W, FW> fillEmptyWindows() {
        windowing = windowing.withFill();
        return this;
    }

    /** Fires a window that ends with unreported elements, as {@link io.mullion.WindowedStream#flushUnfinished} does. */
    public MullionWindowedStream<T, K, W, FW> flushUnfinished() {
        windowing = windowing.withFlush();
        return this;
    }

    /**
     * Forgets a key that has been quiet for this long in event time, as {@link io.mullion.WindowedStream#expireAfter}
     * does. The global state of Flink's own {@code ProcessWindowFunction} is not cleared, so give that state Flink's
     * time to live.
     */
    public MullionWindowedStream<T, K, W, FW> expireAfter(Duration quiet) {
        windowing = windowing.withExpiry(quiet, TimeDomain.EVENT);
        return this;
    }

    /**
     * Forgets a key that has been quiet for this long in processing time. In all else it is like {@link #expireAfter}.
     */
    public MullionWindowedStream<T, K, W, FW> expireByClockAfter(Duration quiet) {
        windowing = windowing.withExpiry(quiet, TimeDomain.PROCESSING);
        return this;
    }

    /** Gives the type of an aggregate's accumulator, where its class does not show it. */
    public MullionWindowedStream<T, K, W, FW> accumulatorType(TypeInformation<?> type) {
        accumulatorType = Objects.requireNonNull(type, "type");
        return this;
    }

    /**
     * Sets about how much heap each subtask uses for its cache of keys. The default is 64 MB. However large the cache
     * is, it holds at most 100,000 keys. The setting has no effect on the heap back end, where all keys stay cached.
     */
    public MullionWindowedStream<T, K, W, FW> cacheBytes(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException(
                    "cacheBytes is " + bytes + ", but it must be at least 1. The cache always holds one key.");
        }
        cacheBytes = bytes;
        return this;
    }

    /** Reduces each window to one element. */
    public SingleOutputStreamOperator<T> reduce(ReduceFunction<T> function) {
        return define(ReductionSpec.reduce(function, input), WindowFunctionSpec.none());
    }

    /** Reduces each window, and gives the value to a window function. */
    public <R> SingleOutputStreamOperator<R> reduce(ReduceFunction<T> reduce, WindowFunction<T, R, K, FW> function) {
        return define(ReductionSpec.reduce(reduce, input), WindowFunctionSpec.of(function));
    }

    /** Reduces each window, and gives the value to a process function. */
    public <R> SingleOutputStreamOperator<R> reduce(
            ReduceFunction<T> reduce, ProcessWindowFunction<T, R, K, FW> function) {
        return define(ReductionSpec.reduce(reduce, input), WindowFunctionSpec.of(function));
    }

    /** Reduces each window, and gives the value to Mullion's process function. */
    public <R> SingleOutputStreamOperator<R> reduce(
            ReduceFunction<T> reduce, io.mullion.process.ProcessWindowFunction<T, R, K, W> function) {
        return define(ReductionSpec.reduce(reduce, input), WindowFunctionSpec.of(function));
    }

    /** Aggregates each window. */
    public <R> SingleOutputStreamOperator<R> aggregate(AggregateFunction<? super T, ?, R> function) {
        return define(ReductionSpec.aggregate(function, input, accumulatorType), WindowFunctionSpec.none());
    }

    /** Aggregates each window, and gives the result to a window function. */
    public <V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<? super T, ?, V> aggregate, WindowFunction<V, R, K, FW> function) {
        return define(ReductionSpec.aggregate(aggregate, input, accumulatorType), WindowFunctionSpec.of(function));
    }

    /** Aggregates each window, and gives the result to a process function. */
    public <V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<? super T, ?, V> aggregate, ProcessWindowFunction<V, R, K, FW> function) {
        return define(ReductionSpec.aggregate(aggregate, input, accumulatorType), WindowFunctionSpec.of(function));
    }

    /** Aggregates each window, and gives the result to Mullion's process function. */
    public <V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<? super T, ?, V> aggregate,
            io.mullion.process.ProcessWindowFunction<V, R, K, W> function) {
        return define(ReductionSpec.aggregate(aggregate, input, accumulatorType), WindowFunctionSpec.of(function));
    }

    /** Aggregates each window by one of Mullion's functions, such as those of {@code Aggregates}. */
    public <R> SingleOutputStreamOperator<R> aggregate(
            io.mullion.functions.AggregateFunction<? super T, ?, R> function) {
        return define(ReductionSpec.aggregate(function, input, accumulatorType), WindowFunctionSpec.none());
    }

    /** Aggregates each window by one of Mullion's functions, and gives the result to a window function. */
    public <V, R> SingleOutputStreamOperator<R> aggregate(
            io.mullion.functions.AggregateFunction<? super T, ?, V> aggregate, WindowFunction<V, R, K, FW> function) {
        return define(ReductionSpec.aggregate(aggregate, input, accumulatorType), WindowFunctionSpec.of(function));
    }

    /** Aggregates each window by one of Mullion's functions, and gives the result to a process function. */
    public <V, R> SingleOutputStreamOperator<R> aggregate(
            io.mullion.functions.AggregateFunction<? super T, ?, V> aggregate,
            ProcessWindowFunction<V, R, K, FW> function) {
        return define(ReductionSpec.aggregate(aggregate, input, accumulatorType), WindowFunctionSpec.of(function));
    }

    /** Aggregates each window by one of Mullion's functions, and gives the result to Mullion's process function. */
    public <V, R> SingleOutputStreamOperator<R> aggregate(
            io.mullion.functions.AggregateFunction<? super T, ?, V> aggregate,
            io.mullion.process.ProcessWindowFunction<V, R, K, W> function) {
        return define(ReductionSpec.aggregate(aggregate, input, accumulatorType), WindowFunctionSpec.of(function));
    }

    /** Gives all the elements of each window to a window function. */
    public <R> SingleOutputStreamOperator<R> apply(WindowFunction<T, R, K, FW> function) {
        return define(ReductionSpec.none(input), WindowFunctionSpec.of(function));
    }

    /** Gives all the elements of each window to a process function. */
    public <R> SingleOutputStreamOperator<R> process(ProcessWindowFunction<T, R, K, FW> function) {
        return define(ReductionSpec.none(input), WindowFunctionSpec.of(function));
    }

    /** Gives all the elements of each window to Mullion's process function. */
    public <R> SingleOutputStreamOperator<R> process(io.mullion.process.ProcessWindowFunction<T, R, K, W> function) {
        return define(ReductionSpec.none(input), WindowFunctionSpec.of(function));
    }

    <X, R> SingleOutputStreamOperator<R> define(
            ReductionSpec<T, X> reduction, WindowFunctionSpec<X, R, K, W> function) {
        var spec = new OperatorSpec<>(windowing, reduction, function, input.getType(), lateTag, cacheBytes);
        spec.check(input.getExecutionConfig());
        return WindowsOperator.addTo(input, spec, function.resultType(reduction.valueType()));
    }
}
