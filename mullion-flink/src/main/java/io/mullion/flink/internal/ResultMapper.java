package io.mullion.flink.internal;

import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.windows.TimeWindow;
import java.util.Objects;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.RichFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.streaming.api.datastream.KeyedStream;

/**
 * Flink's map function as the window function of trailing windows.
 *
 * @param <X> what it is given
 * @param <R> the type of the results
 * @param <K> the type of the key
 */
public final class ResultMapper<X, R, K> extends ProcessWindowFunction<X, R, K, TimeWindow>
        implements ResultTypeQueryable<R> {
    private final MapFunction<X, R> map;
    private final transient TypeInformation<R> resultType;

    /** Refuses a rich function, which nothing would open. */
    public ResultMapper(MapFunction<X, R> map, KeyedStream<?, ?> input) {
        if (Objects.requireNonNull(map, "output") instanceof RichFunction) {
            throw new UnsupportedOperationException(
                    "The map of trailing windows cannot be a rich function. Pass a plain one, and map its results with the rich one.");
        }
        OperatorSpec.clean(map, input.getExecutionConfig());
        this.map = map;
        this.resultType = TypeExtractor.getUnaryOperatorReturnType(
                map, MapFunction.class, -1, 1, TypeExtractor.NO_INDEX, null, "trailing windows", true);
    }

    @Override
    public void process(K key, Context context, Iterable<X> results, Collector<R> out) throws Exception {
        out.collect(map.map(results.iterator().next()));
    }

    @Override
    public TypeInformation<R> getProducedType() {
        return resultType;
    }
}
