package io.mullion;

import io.mullion.assigners.TrailingWindows;
import io.mullion.codec.StoredType;
import io.mullion.functions.Accessor;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.functions.OutputTag;
import io.mullion.functions.ReduceFunction;
import io.mullion.internal.flow.WindowStage;
import io.mullion.internal.plan.Definition;
import io.mullion.internal.plan.Reduction;
import io.mullion.internal.plan.TrailingAssigner;
import io.mullion.internal.plan.Windowing;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.TrailingResult;
import java.util.List;

/**
 * The {@link TrailingWindows} of a keyed stream. A function then gives each element one {@link TrailingResult}.
 *
 * <p>With a {@link Combinable} function, the work for an element does not grow with the number in its windows. Any other is
 * given all of them, in order of time.
 *
 * @param <T> the type of the elements
 * @param <K> the type of the key
 */
public final class TrailingStream<T, K> {
    private final KeyedStream<T, K> input;
    private final boolean immediate;
    private Windowing<T, TimeWindow> windowing;

    TrailingStream(KeyedStream<T, K> input, TrailingWindows windows) {
        this.input = input;
        this.windowing = TrailingAssigner.windowing(windows, input.type);
        this.immediate = windows.getImmediateBound().isPresent();
    }

    /** Sends the late elements to a side output of the results. */
    public TrailingStream<T, K> sideOutputLateData(OutputTag<T> outputTag) {
        windowing = windowing.withLateTag(outputTag);
        return this;
    }

    /** Aggregates each window. An empty one gets the result of a new accumulator. */
    public <ACC, R> TrailingResults<T, K, R> aggregate(AggregateFunction<? super T, ACC, R> function) {
        return define(new Reduction.Aggregate<T, ACC, R>(function, StoredType.unknown()));
    }

    /**
     * Reduces each window to one element, and an empty one to null. Many windows share an element, so the function must not
     * change its second argument. It may change the first if the stream has {@linkplain DataStream#withCodec a codec} to copy it.
     */
    public TrailingResults<T, K, T> reduce(ReduceFunction<T> function) {
        return define(new Reduction.Reduce<>(function));
    }

    /** Gives a function the elements of each window, as a list of its own. It must not change the elements. */
    public <R> TrailingResults<T, K, R> apply(Accessor<? super List<T>, R> function) {
        return define(TrailingAssigner.<T, R>applying(function));
    }

    private <R> TrailingResults<T, K, R> define(Reduction<T, R> reduction) {
        var stage = new WindowStage<T, TrailingResult<T, R>, K, TimeWindow>(
                input.port, input.keys, new Definition<>(windowing, TrailingAssigner.gathering(reduction), null));
        input.pipeline.add(stage);
        return new TrailingResults<>(input.pipeline, stage, immediate);
    }
}
