package io.mullion.flink.internal;

import io.mullion.codec.Codec;
import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.TrailingResult;
import java.util.ArrayList;
import java.util.Objects;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.RichFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.jspecify.annotations.Nullable;

/**
 * Flink's map function as the window function of trailing windows.
 *
 * @param <T> the type of the elements
 * @param <V> the type of the values
 * @param <R> the type of the results
 * @param <K> the type of the key
 */
public final class ResultMapper<T, V, R, K> extends ProcessWindowFunction<TrailingResult<T, V>, R, K, TimeWindow>
        implements ResultTypeQueryable<R> {
    private final MapFunction<TrailingResult<T, V>, R> map;
    private final transient TypeInformation<R> resultType;
    private transient @Nullable Codec<T> elements;

    /** Refuses a rich function, which nothing would open. */
    public ResultMapper(MapFunction<TrailingResult<T, V>, R> map, KeyedStream<?, ?> input) {
        if (Objects.requireNonNull(map, "output") instanceof RichFunction) {
            throw new UnsupportedOperationException(
                    "The map function of trailing windows cannot be a rich function. Pass a plain"
                            + " map function here, and apply the rich function to the resulting stream.");
        }
        OperatorSpec.clean(map, input.getExecutionConfig());
        this.map = map;
        this.resultType = TypeExtractor.getUnaryOperatorReturnType(
                map, MapFunction.class, -1, 1, TypeExtractor.NO_INDEX, null, "trailing windows", true);
    }

    /** Takes a subtask's codec of the elements, before the first result. */
    @SuppressWarnings("unchecked") // It is the codec of the stream that these windows read.
    void copyElementsWith(Codec<?> codec) {
        elements = (Codec<T>) codec;
    }

    /**
     * Gives the map function a copy of the element, because Flink lets it change its argument while later windows still
     * hold the element. The values are copied too, because Kryo cannot read an unmodifiable list.
     */
    @Override
    public void process(K key, Context context, Iterable<TrailingResult<T, V>> results, Collector<R> out)
            throws Exception {
        TrailingResult<T, V> shared = results.iterator().next();
        T element = Objects.requireNonNull(elements).copy(shared.element());
        out.collect(map.map(new TrailingResult<>(element, shared.timestamp(), new ArrayList<>(shared.values()))));
    }

    @Override
    public TypeInformation<R> getProducedType() {
        return resultType;
    }
}
