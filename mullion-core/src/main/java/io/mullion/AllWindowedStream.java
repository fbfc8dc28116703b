package io.mullion;

import io.mullion.evictors.Evictor;
import io.mullion.functions.Accessor;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.OutputTag;
import io.mullion.functions.ReduceFunction;
import io.mullion.internal.plan.WindowFunctions;
import io.mullion.process.AllWindowFunction;
import io.mullion.process.ProcessAllWindowFunction;
import io.mullion.triggers.Trigger;
import io.mullion.windows.Window;
import java.time.Duration;

/**
 * The windows of a stream without keys. They behave as a {@link WindowedStream} with one key.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public final class AllWindowedStream<T, W extends Window> {
    private final WindowedStream<T, NoKey, W> keyed;

    AllWindowedStream(WindowedStream<T, NoKey, W> keyed) {
        this.keyed = keyed;
    }

    /** Replaces the assigner's default trigger. On sessions it must be able to merge. */
    public AllWindowedStream<T, W> trigger(Trigger<? super T, ? super W> trigger) {
        keyed.trigger(trigger);
        return this;
    }

    /** Sets an evictor. Windows then keep their elements, unless the planner finds a way round that. */
    public AllWindowedStream<T, W> evictor(Evictor<? super T, ? super W> evictor) {
        keyed.evictor(evictor);
        return this;
    }

    /** Keeps event-time windows this long after their end. Each element that comes meanwhile fires its window again. */
    public AllWindowedStream<T, W> allowedLateness(Duration lateness) {
        keyed.allowedLateness(lateness);
        return this;
    }

    /** Sends the elements that are too late for all their windows to a side output of the results. */
    public AllWindowedStream<T, W> sideOutputLateData(OutputTag<T> outputTag) {
        keyed.sideOutputLateData(outputTag);
        return this;
    }

    /** As {@link WindowedStream#fillEmptyWindows}. */
    public AllWindowedStream<T, W> fillEmptyWindows() {
        keyed.fillEmptyWindows();
        return this;
    }

    /** As {@link WindowedStream#flushUnfinished}. */
    public AllWindowedStream<T, W> flushUnfinished() {
        keyed.flushUnfinished();
        return this;
    }

    /** As {@link WindowedStream#expireAfter}. */
    public AllWindowedStream<T, W> expireAfter(Duration quiet) {
        keyed.expireAfter(quiet);
        return this;
    }

    /** As {@link WindowedStream#expireByClockAfter}. */
    public AllWindowedStream<T, W> expireByClockAfter(Duration quiet) {
        keyed.expireByClockAfter(quiet);
        return this;
    }

    /** Reduces each window to one element. */
    public WindowResults<T, NoKey, W> reduce(ReduceFunction<T> function) {
        return keyed.reduce(function);
    }

    /** Reduces each window, and gives the value to a window function. */
    public <R> WindowResults<R, NoKey, W> reduce(
            ReduceFunction<T> reduceFunction, AllWindowFunction<T, R, W> function) {
        return keyed.reduce(reduceFunction, WindowFunctions.<T, R, NoKey, W>of(function));
    }

    /** Reduces each window, and gives the value to a process function. */
    public <R> WindowResults<R, NoKey, W> reduce(
            ReduceFunction<T> reduceFunction, ProcessAllWindowFunction<T, R, W> function) {
        return keyed.reduce(reduceFunction, WindowFunctions.<T, R, NoKey, W>of(function));
    }

    /** Aggregates each window. */
    public <ACC, R> WindowResults<R, NoKey, W> aggregate(AggregateFunction<? super T, ACC, R> function) {
        return keyed.aggregate(function);
    }

    /** Aggregates each window, and gives the result to a window function. */
    public <ACC, V, R> WindowResults<R, NoKey, W> aggregate(
            AggregateFunction<? super T, ACC, V> aggregateFunction, AllWindowFunction<V, R, W> function) {
        return keyed.aggregate(aggregateFunction, WindowFunctions.<V, R, NoKey, W>of(function));
    }

    /** Aggregates each window, and gives the result to a process function. */
    public <ACC, V, R> WindowResults<R, NoKey, W> aggregate(
            AggregateFunction<? super T, ACC, V> aggregateFunction, ProcessAllWindowFunction<V, R, W> function) {
        return keyed.aggregate(aggregateFunction, WindowFunctions.<V, R, NoKey, W>of(function));
    }

    /** Gives all the elements of each window to a window function. */
    public <R> WindowResults<R, NoKey, W> apply(AllWindowFunction<T, R, W> function) {
        return keyed.process(WindowFunctions.<T, R, NoKey, W>of(function));
    }

    /** Gives all the elements of each window to a process function. */
    public <R> WindowResults<R, NoKey, W> process(ProcessAllWindowFunction<T, R, W> function) {
        return keyed.process(WindowFunctions.<T, R, NoKey, W>of(function));
    }

    /** Sums a number of the elements, in that number's own type. Whole numbers wrap round on overflow. */
    public <N extends Number> WindowResults<N, NoKey, W> sum(Accessor<? super T, N> field) {
        return keyed.sum(field);
    }

    /** Gives the least of a value of the elements. Of values that compare as equal, it may give any. */
    public <V extends Comparable<? super V>> WindowResults<V, NoKey, W> min(Accessor<? super T, V> field) {
        return keyed.min(field);
    }

    /** Gives the greatest of a value of the elements. Of values that compare as equal, it may give any. */
    public <V extends Comparable<? super V>> WindowResults<V, NoKey, W> max(Accessor<? super T, V> field) {
        return keyed.max(field);
    }

    /** Gives the element with the least value. Of several, it gives the first to arrive. */
    public <V extends Comparable<? super V>> WindowResults<T, NoKey, W> minBy(Accessor<? super T, V> field) {
        return keyed.minBy(field);
    }

    /** Gives the element with the least value. Of several, it gives the first or the last to arrive. */
    public <V extends Comparable<? super V>> WindowResults<T, NoKey, W> minBy(
            Accessor<? super T, V> field, boolean first) {
        return keyed.minBy(field, first);
    }

    /** Gives the element with the greatest value. Of several, it gives the first to arrive. */
    public <V extends Comparable<? super V>> WindowResults<T, NoKey, W> maxBy(Accessor<? super T, V> field) {
        return keyed.maxBy(field);
    }

    /** Gives the element with the greatest value. Of several, it gives the first or the last to arrive. */
    public <V extends Comparable<? super V>> WindowResults<T, NoKey, W> maxBy(
            Accessor<? super T, V> field, boolean first) {
        return keyed.maxBy(field, first);
    }
}
