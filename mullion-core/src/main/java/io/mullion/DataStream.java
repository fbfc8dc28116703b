package io.mullion;

import io.mullion.assigners.WindowAssigner;
import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.functions.Callback;
import io.mullion.functions.FilterFunction;
import io.mullion.functions.FlatMapFunction;
import io.mullion.functions.KeySelector;
import io.mullion.functions.MapFunction;
import io.mullion.functions.TimestampedCallback;
import io.mullion.internal.flow.Port;
import io.mullion.internal.flow.Stage;
import io.mullion.internal.flow.Stages;
import io.mullion.time.Watermark;
import io.mullion.time.WatermarkStrategy;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * A stream of elements, with timestamps and watermarks. Any number of steps can read one stream; they share its
 * elements, in the order in which they were defined.
 *
 * @param <T> the type of the elements
 */
public class DataStream<T> {
    final Pipeline pipeline;
    final Port<T> port;
    final StoredType<T> type;

    DataStream(Pipeline pipeline, Port<T> port, StoredType<T> type) {
        this.pipeline = pipeline;
        this.port = port;
        this.type = type;
    }

    /** Returns this stream with a codec, by which windows store its elements, and copy them where a function may change them. */
    public DataStream<T> withCodec(Codec<T> codec) {
        return new DataStream<>(pipeline, port, StoredType.of(codec));
    }

    /** Replaces each element. The timestamp stays. */
    public <R> SingleOutputStreamOperator<R> map(MapFunction<? super T, R> mapper) {
        Objects.requireNonNull(mapper, "mapper");
        return then(out -> Stages.map(port, mapper, out), StoredType.<R>unknown());
    }

    /** Keeps the elements that pass a test. */
    public SingleOutputStreamOperator<T> filter(FilterFunction<? super T> filter) {
        Objects.requireNonNull(filter, "filter");
        return then(out -> Stages.filter(port, filter, out), type);
    }

    /** Replaces each element by any number of others, which have its timestamp. */
    public <R> SingleOutputStreamOperator<R> flatMap(FlatMapFunction<? super T, R> flatMapper) {
        Objects.requireNonNull(flatMapper, "flatMapper");
        return then(out -> Stages.flatMap(port, flatMapper, out), StoredType.<R>unknown());
    }

    /** Replaces the timestamps and watermarks. */
    public SingleOutputStreamOperator<T> assignTimestampsAndWatermarks(WatermarkStrategy<T> watermarkStrategy) {
        Objects.requireNonNull(watermarkStrategy, "watermarkStrategy");
        Port<T> out = Port.withOwnTime(port);
        pipeline.add(Stages.watermarks(port, watermarkStrategy, out));
        return new SingleOutputStreamOperator<>(pipeline, out, type);
    }

    /** Joins this stream and others into one, whose watermark is the least of those that are not idle. */
    @SafeVarargs
    public final DataStream<T> union(DataStream<T>... streams) {
        List<Port<T>> ports = new ArrayList<>(List.of(port));
        for (DataStream<T> stream : streams) {
            if (stream.pipeline != pipeline) {
                throw new IllegalArgumentException("The streams are of different pipelines. Define them in one.");
            }
            ports.add(stream.port);
        }
        Port<T> out = Port.after(ports);
        pipeline.add(Stages.union(ports, out));
        return new SingleOutputStreamOperator<>(pipeline, out, type);
    }

    private <R> SingleOutputStreamOperator<R> then(Function<Port<R>, Stage> stage, StoredType<R> resultType) {
        Port<R> out = Port.after(List.of(port));
        pipeline.add(stage.apply(out));
        return new SingleOutputStreamOperator<>(pipeline, out, resultType);
    }

    /** Groups the elements by a key, so that each key has its own windows. */
    public <K> KeyedStream<T, K> keyBy(KeySelector<? super T, K> key) {
        return new KeyedStream<>(this, Objects.requireNonNull(key, "key"));
    }

    /** Starts to window this stream together with another, for a function that sees the elements of both. */
    public <T2> CoGroupedStreams<T, T2, ?, ?> coGroup(DataStream<T2> other) {
        return new CoGroupedStreams<>(this, Objects.requireNonNull(other, "other"), null, null, null);
    }

    /** Starts to pair this stream's elements with those of another that have the same key and window. */
    public <T2> JoinedStreams<T, T2, ?, ?> join(DataStream<T2> other) {
        return new JoinedStreams<>(coGroup(other), false, false);
    }

    /** As {@link #join}, but an element of this stream that has no partner is paired with null. */
    public <T2> JoinedStreams<T, T2, ?, ?> leftOuterJoin(DataStream<T2> other) {
        return new JoinedStreams<>(coGroup(other), true, false);
    }

    /** As {@link #join}, but an element of either stream that has no partner is paired with null. */
    public <T2> JoinedStreams<T, T2, ?, ?> fullOuterJoin(DataStream<T2> other) {
        return new JoinedStreams<>(coGroup(other), true, true);
    }

    /** Puts all elements into the same windows, whatever their keys. */
    public <W extends Window> AllWindowedStream<T, W> windowAll(WindowAssigner<? super T, W> assigner) {
        return new AllWindowedStream<>(unkeyed().window(assigner));
    }

    /** Groups all elements into batches of this size. */
    public AllWindowedStream<T, GlobalWindow> countWindowAll(long size) {
        return new AllWindowedStream<>(unkeyed().countWindow(size));
    }

    /** Every {@code slide} elements, fires with the last {@code size}. */
    public AllWindowedStream<T, GlobalWindow> countWindowAll(long size, long slide) {
        return new AllWindowedStream<>(unkeyed().countWindow(size, slide));
    }

    private KeyedStream<T, NoKey> unkeyed() {
        return keyBy(element -> NoKey.NONE);
    }

    /** Gives each element to a callback. */
    public void forEach(Callback<? super T> callback) {
        Objects.requireNonNull(callback, "callback");
        forEachTimestamped((element, timestamp) -> callback.accept(element));
    }

    /** Gives each element to a callback, with its timestamp. */
    public void forEachTimestamped(TimestampedCallback<? super T> callback) {
        pipeline.add(Stages.callback(port, Objects.requireNonNull(callback, "callback")));
    }

    /**
     * Gives each watermark to a callback, after the elements that came before it, such as the results that it fired. The
     * last is {@code Long.MAX_VALUE}. A job that starts from a checkpoint first repeats the one that it had.
     */
    public void forEachWatermark(Callback<? super Watermark> callback) {
        pipeline.add(Stages.watermarkCallback(port, Objects.requireNonNull(callback, "callback")));
    }

    /** Prints each element on a line of standard output. */
    public void print() {
        forEach(element -> System.out.println(element));
    }
}
