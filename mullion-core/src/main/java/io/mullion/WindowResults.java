package io.mullion;

import io.mullion.codec.StoredType;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Callback;
import io.mullion.functions.OutputTag;
import io.mullion.internal.codec.Declarations;
import io.mullion.internal.flow.WindowStage;
import io.mullion.internal.plan.Reduction;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.windows.Firing;
import io.mullion.windows.Window;
import io.mullion.windows.WindowListener;
import java.util.Comparator;
import java.util.Objects;

/**
 * The results of a window. Each has the window's last millisecond as its timestamp, so that further windows can follow.
 *
 * @param <R> the type of the results
 * @param <K> the type of the key
 * @param <W> the type of the windows
 */
public final class WindowResults<R, K, W extends Window> extends SingleOutputStreamOperator<R> {
    final WindowStage<?, R, K, W> stage;

    WindowResults(Pipeline pipeline, WindowStage<?, R, K, W> stage) {
        super(pipeline, stage.results, StoredType.unknown());
        this.stage = stage;
    }

    /** Returns the same results, each with its key, window and timing. */
    public DataStream<Firing<K, W, R>> firings() {
        return new DataStream<>(pipeline, stage.firings, StoredType.unknown());
    }

    /** Gives each result to a callback, with its key, window and timing. */
    public void forEachFiring(Callback<? super Firing<K, W, R>> callback) {
        firings().forEach(callback);
    }

    /** As {@link #top(int, Comparator, Comparator)}, for keys that are {@link Comparable}. */
    public SingleOutputStreamOperator<Firing<K, W, R>> top(int n, Comparator<? super R> byResult) {
        return top(n, byResult, Ranking::naturally);
    }

    /**
     * Gives the {@code n} keys of each window with the highest results, highest first. Of equal results, the lesser key
     * comes first. A window is ranked once, by each key's last result, when it can fire no more: after its allowed
     * lateness, when the clock has left its last millisecond, or at the end of the input. So give it one result for
     * each firing: of several, as from a join, only the last counts.
     *
     * @throws UnsupportedOperationException unless all keys have the same windows: aligned ones, or the global window
     *     that fires at the end of the input
     */
    public SingleOutputStreamOperator<Firing<K, W, R>> top(
            int n, Comparator<? super R> byResult, Comparator<? super K> byKey) {
        var ranking = new Ranking<K, W, R>(stage.definition.windowing(), n, byResult, byKey);
        stage.declare((types, settings) -> declareResults(types));
        return ranking.applyTo(new DataStream<>(pipeline, stage.finalFirings, StoredType.unknown()));
    }

    private void declareResults(Declarations types) {
        Object function = stage.definition.function();
        if (function != null) {
            types.declare(function, ProcessWindowFunction.class, 1);
        } else if (stage.definition.reduction() instanceof Reduction.Aggregate<?, ?, ?> aggregate) {
            types.declare(aggregate.function(), AggregateFunction.class, 2);
        }
    }

    /**
     * Tells a listener what happens in these windows, in place of any earlier one. No result changes. Windows on the
     * global window with a count or time evictor then keep their elements, and are slower; if a checkpoint holds partial
     * results in their place, it is used, and their evictions go untold.
     */
    public WindowResults<R, K, W> listen(WindowListener listener) {
        stage.listen(Objects.requireNonNull(listener, "listener"));
        return this;
    }

    @Override
    public WindowResults<R, K, W> name(String name) {
        stage.rename(Objects.requireNonNull(name, "name"));
        return this;
    }

    @Override
    public WindowResults<R, K, W> uid(String uid) {
        stage.identify(Objects.requireNonNull(uid, "uid"));
        return this;
    }

    @Override
    public <X> DataStream<X> getSideOutput(OutputTag<X> sideOutputTag) {
        Objects.requireNonNull(sideOutputTag, "sideOutputTag");
        return new DataStream<>(pipeline, stage.side(sideOutputTag), StoredType.unknown());
    }
}
