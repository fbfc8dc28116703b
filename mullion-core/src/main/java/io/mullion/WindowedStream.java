package io.mullion;

import io.mullion.codec.StoredType;
import io.mullion.evictors.Evictor;
import io.mullion.functions.Accessor;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.OutputTag;
import io.mullion.functions.ReduceFunction;
import io.mullion.internal.flow.WindowStage;
import io.mullion.internal.plan.Definition;
import io.mullion.internal.plan.Reduction;
import io.mullion.internal.plan.WindowFunctions;
import io.mullion.internal.plan.Windowing;
import io.mullion.internal.util.TimeDomain;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.process.WindowFunction;
import io.mullion.triggers.Trigger;
import io.mullion.windows.EndlessFillException;
import io.mullion.windows.Window;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The windows of a keyed stream. Settings change this object; a function then defines a window with the settings so
 * far. Without an evictor, {@code reduce} and {@code aggregate} keep one accumulator and no elements.
 *
 * @param <T> the type of the elements
 * @param <K> the type of the key
 * @param <W> the type of the windows
 */
public final class WindowedStream<T, K, W extends Window> {
    private final KeyedStream<T, K> input;
    private Windowing<T, W> windowing;

    WindowedStream(KeyedStream<T, K> input, Windowing<T, W> windowing) {
        this.input = input;
        this.windowing = windowing;
    }

    /** Replaces the assigner's default trigger. On sessions it must be able to merge. */
    public WindowedStream<T, K, W> trigger(Trigger<? super T, ? super W> trigger) {
        windowing = windowing.withTrigger(trigger);
        return this;
    }

    /** Sets an evictor. Windows then keep their elements, unless the planner finds a way round that. */
    public WindowedStream<T, K, W> evictor(Evictor<? super T, ? super W> evictor) {
        windowing = windowing.withEvictor(evictor);
        return this;
    }

    /** Keeps event-time windows this long after their end. Each element that comes meanwhile fires its window again. */
    public WindowedStream<T, K, W> allowedLateness(Duration lateness) {
        windowing = windowing.withLateness(lateness);
        return this;
    }

    /** Sends the elements that are too late for all their windows to a side output of the results. */
    public WindowedStream<T, K, W> sideOutputLateData(OutputTag<T> outputTag) {
        windowing = windowing.withLateTag(outputTag);
        return this;
    }

    /**
     * Fires the windows that end without an element too, from a key's first window on. An aggregate then gives the
     * result of a new accumulator, where null is no result unless a window function follows.
     *
     * <p>A quiet key is filled for as long as time moves on, or for its expiry. The end of the input fills only up to the
     * key's last window with elements. One key's step over about a million windows fails with an {@link EndlessFillException}.
     */
    public WindowedStream<T, K, W> fillEmptyWindows() {
        windowing = windowing.withFill();
        return this;
    }

    /**
     * Fires a window once more if it has elements that no firing has included when it is cleaned up, its key expires, or
     * the input ends. Otherwise unfinished count and processing-time windows give no result.
     */
    public WindowedStream<T, K, W> flushUnfinished() {
        windowing = windowing.withFlush();
        return this;
    }

    /**
     * Forgets a key, with its {@code globalState()}, when it has had no element for so long in event time. That ends a
     * global or count window as the end of the input would. Other windows first run their course.
     */
    public WindowedStream<T, K, W> expireAfter(Duration quiet) {
        windowing = windowing.withExpiry(quiet, TimeDomain.EVENT);
        return this;
    }

    /** As {@link #expireAfter}, in processing time. */
    public WindowedStream<T, K, W> expireByClockAfter(Duration quiet) {
        windowing = windowing.withExpiry(quiet, TimeDomain.PROCESSING);
        return this;
    }

    /** Reduces each window to one element. */
    public WindowResults<T, K, W> reduce(ReduceFunction<T> function) {
        return define(new Reduction.Reduce<>(function), null);
    }

    /** Reduces each window, and gives the value to a window function. */
    public <R> WindowResults<R, K, W> reduce(ReduceFunction<T> reduceFunction, WindowFunction<T, R, K, W> function) {
        return reduce(reduceFunction, WindowFunctions.<T, R, K, W>of(function));
    }

    /** Reduces each window, and gives the value to a process function. */
    public <R> WindowResults<R, K, W> reduce(
            ReduceFunction<T> reduceFunction, ProcessWindowFunction<T, R, K, W> function) {
        return define(new Reduction.Reduce<>(reduceFunction), Objects.requireNonNull(function, "function"));
    }

    /** Aggregates each window. */
    public <ACC, R> WindowResults<R, K, W> aggregate(AggregateFunction<? super T, ACC, R> function) {
        return define(new Reduction.Aggregate<T, ACC, R>(function, StoredType.unknown()), null);
    }

    /** Aggregates each window, and gives the result to a window function. */
    public <ACC, V, R> WindowResults<R, K, W> aggregate(
            AggregateFunction<? super T, ACC, V> aggregateFunction, WindowFunction<V, R, K, W> function) {
        return aggregate(aggregateFunction, WindowFunctions.<V, R, K, W>of(function));
    }

    /** Aggregates each window, and gives the result to a process function. */
    public <ACC, V, R> WindowResults<R, K, W> aggregate(
            AggregateFunction<? super T, ACC, V> aggregateFunction, ProcessWindowFunction<V, R, K, W> function) {
        return define(
                new Reduction.Aggregate<T, ACC, V>(aggregateFunction, StoredType.unknown()),
                Objects.requireNonNull(function, "function"));
    }

    /** Gives all the elements of each window to a window function. */
    public <R> WindowResults<R, K, W> apply(WindowFunction<T, R, K, W> function) {
        return process(WindowFunctions.<T, R, K, W>of(function));
    }

    /** Gives all the elements of each window to a process function. */
    public <R> WindowResults<R, K, W> process(ProcessWindowFunction<T, R, K, W> function) {
        return define(new Reduction.None<>(), Objects.requireNonNull(function, "function"));
    }

    /** Sums a number of the elements, in that number's own type. Whole numbers wrap round on overflow. */
    public <N extends Number> WindowResults<N, K, W> sum(Accessor<? super T, N> field) {
        return aggregate(FieldAggregate.<T, N>sum(field));
    }

    /** Gives the least of a value of the elements. Of values that compare as equal, it may give any. */
    public <V extends Comparable<? super V>> WindowResults<V, K, W> min(Accessor<? super T, V> field) {
        return aggregate(FieldAggregate.<T, V>least(field, 1));
    }

    /** Gives the greatest of a value of the elements. Of values that compare as equal, it may give any. */
    public <V extends Comparable<? super V>> WindowResults<V, K, W> max(Accessor<? super T, V> field) {
        return aggregate(FieldAggregate.<T, V>least(field, -1));
    }

    /** Gives the element with the least value. Of several, it gives the first to arrive. */
    public <V extends Comparable<? super V>> WindowResults<T, K, W> minBy(Accessor<? super T, V> field) {
        return minBy(field, true);
    }

    /** Gives the element with the least value. Of several, it gives the first or the last to arrive. */
    public <V extends Comparable<? super V>> WindowResults<T, K, W> minBy(Accessor<? super T, V> field, boolean first) {
        return reduce(new ExtremeElement<T, V>(field, 1, first));
    }

    /** Gives the element with the greatest value. Of several, it gives the first to arrive. */
    public <V extends Comparable<? super V>> WindowResults<T, K, W> maxBy(Accessor<? super T, V> field) {
        return maxBy(field, true);
    }

    /** Gives the element with the greatest value. Of several, it gives the first or the last to arrive. */
    public <V extends Comparable<? super V>> WindowResults<T, K, W> maxBy(Accessor<? super T, V> field, boolean first) {
        return reduce(new ExtremeElement<T, V>(field, -1, first));
    }

    private <X, R> WindowResults<R, K, W> define(
            Reduction<T, X> reduction, @Nullable ProcessWindowFunction<X, R, K, W> function) {
        var stage =
                new WindowStage<T, R, K, W>(input.port, input.keys, new Definition<>(windowing, reduction, function));
        input.pipeline.add(stage);
        return new WindowResults<>(input.pipeline, stage);
    }
}
