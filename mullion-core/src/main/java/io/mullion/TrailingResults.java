package io.mullion;

import io.mullion.codec.StoredType;
import io.mullion.functions.OutputTag;
import io.mullion.internal.flow.WindowStage;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.TrailingResult;
import io.mullion.windows.WindowListener;

/**
 * The results of trailing windows, each with the timestamp of its element. It also names those windows to {@link Job#answer} and
 * {@link Job#trailingValues}.
 *
 * @param <T> the type of the elements
 * @param <K> the type of the key
 * @param <R> the type of the values
 */
public final class TrailingResults<T, K, R> extends SingleOutputStreamOperator<TrailingResult<T, R>> {
    final WindowStage<T, TrailingResult<T, R>, K, TimeWindow> stage;

    private final WindowResults<TrailingResult<T, R>, K, TimeWindow> results;
    private final boolean immediate;

    TrailingResults(Pipeline pipeline, WindowStage<T, TrailingResult<T, R>, K, TimeWindow> stage, boolean immediate) {
        super(pipeline, stage.results, StoredType.unknown());
        this.stage = stage;
        this.results = new WindowResults<>(pipeline, stage);
        this.immediate = immediate;
    }

    /** Tells a listener what happens, in place of any earlier one. It hears of one window for each element: the longest. */
    public TrailingResults<T, K, R> listen(WindowListener listener) {
        results.listen(listener);
        return this;
    }

    @Override
    public TrailingResults<T, K, R> name(String name) {
        results.name(name);
        return this;
    }

    @Override
    public TrailingResults<T, K, R> uid(String uid) {
        results.uid(uid);
        return this;
    }

    @Override
    public <X> DataStream<X> getSideOutput(OutputTag<X> sideOutputTag) {
        return results.getSideOutput(sideOutputTag);
    }

    void requireImmediate() {
        if (!immediate) {
            throw new IllegalArgumentException(
                    "The windows " + stage.name() + " answer only when the watermark reaches an"
                            + " element. Define them with TrailingWindows.immediate.");
        }
    }
}
