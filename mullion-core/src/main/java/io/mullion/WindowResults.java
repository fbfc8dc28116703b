package io.mullion;

import io.mullion.codec.StoredType;
import io.mullion.functions.Callback;
import io.mullion.functions.OutputTag;
import io.mullion.internal.flow.WindowStage;
import io.mullion.windows.Firing;
import io.mullion.windows.Window;
import java.util.Objects;

/**
 * The results of a window. Each has the window's last millisecond as its timestamp, so that further windows can follow.
 *
 * @param <R> the type of the results
 * @param <K> the type of the key
 * @param <W> the type of the windows
 */
public final class WindowResults<R, K, W extends Window> extends SingleOutputStreamOperator<R> {
    private final WindowStage<?, R, K, W> stage;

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
