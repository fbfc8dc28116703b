package io.mullion.flink;

import io.mullion.assigners.TrailingWindows;
import io.mullion.codec.StoredType;
import io.mullion.flink.internal.ReductionSpec;
import io.mullion.flink.internal.ResultMapper;
import io.mullion.flink.internal.WindowFunctionSpec;
import io.mullion.functions.Accessor;
import io.mullion.internal.plan.TrailingAssigner;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.TrailingResult;
import java.util.List;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;

/**
 * The {@link TrailingWindows} of a keyed Flink stream. They give one result for each element.
 *
 * <p>Each method that adds the operator takes two functions. The first computes the value of a window. The second,
 * {@code output}, maps each {@link TrailingResult} to a type that Flink can send. It gets a copy of the element, which
 * it may change and return, and it cannot be a rich function. If Flink cannot work out the type that {@code output}
 * returns, call {@code returns} on the resulting stream.
 *
 * @param <T> the type of the elements
 * @param <K> the type of the key
 */
public final class MullionTrailingStream<T, K> {
    private final KeyedStream<T, K> input;
    private final MullionWindowedStream<T, K, TimeWindow, ?> windowed;

    MullionTrailingStream(KeyedStream<T, K> input, TrailingWindows windows) {
        this.input = input;
        this.windowed =
                new MullionWindowedStream<>(input, TrailingAssigner.<T>windowing(windows, StoredType.unknown()));
    }

    /** Sends the late elements to a side output of the results. */
    public MullionTrailingStream<T, K> sideOutputLateData(OutputTag<T> outputTag) {
        windowed.sideOutputLateData(outputTag);
        return this;
    }

    /** Sets the size of the cache of keys, as {@link MullionWindowedStream#cacheBytes} does. */
    public MullionTrailingStream<T, K> cacheBytes(long bytes) {
        windowed.cacheBytes(bytes);
        return this;
    }

    /** Aggregates each window. No accumulator is stored, so Flink need not know its type. */
    public <V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<? super T, ?, V> function, MapFunction<TrailingResult<T, V>, R> output) {
        return define(ReductionSpec.aggregate(function, input, Types.VOID), output);
    }

    /** Aggregates each window by one of Mullion's functions, such as those of {@code Aggregates}. */
    public <V, R> SingleOutputStreamOperator<R> aggregate(
            io.mullion.functions.AggregateFunction<? super T, ?, V> function,
            MapFunction<TrailingResult<T, V>, R> output) {
        return define(ReductionSpec.aggregate(function, input, Types.VOID), output);
    }

    /**
     * Reduces each window to one element. The value of an empty window is null. Many windows share an element, so the
     * function must not change its second argument.
     */
    public <R> SingleOutputStreamOperator<R> reduce(
            ReduceFunction<T> function, MapFunction<TrailingResult<T, T>, R> output) {
        return define(ReductionSpec.reduce(function, input), output);
    }

    /** Gives a function the elements of each window, in order of time. The function must not change the elements. */
    public <V, R> SingleOutputStreamOperator<R> apply(
            Accessor<? super List<T>, V> function, MapFunction<TrailingResult<T, V>, R> output) {
        return define(ReductionSpec.ofAllElements(function, input), output);
    }

    private <V, R> SingleOutputStreamOperator<R> define(
            ReductionSpec<T, V> reduction, MapFunction<TrailingResult<T, V>, R> output) {
        return windowed.define(
                reduction.trailing(), WindowFunctionSpec.of(new ResultMapper<T, V, R, K>(output, input)));
    }
}
