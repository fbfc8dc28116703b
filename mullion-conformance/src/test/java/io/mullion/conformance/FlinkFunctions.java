package io.mullion.conformance;

import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.streaming.api.functions.windowing.PassThroughWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.runtime.operators.windowing.WindowOperatorBuilder;
import org.apache.flink.util.Collector;

/** Ends a Flink window definition with a scenario's functions. */
final class FlinkFunctions {
    private FlinkFunctions() {}

    static OneInputStreamOperator<Element, ?> operator(
            WindowOperatorBuilder<Element, String, Window> builder, FunctionSpec spec) {
        if (spec.reduce() != null) {
            // Flink shares a first element between sliding windows, so the pure sum gives the right answer.
            boolean inPlace = spec.reduce() == FunctionSpec.Reduce.SUM_IN_PLACE;
            ReduceFunction<Element> reduce =
                    NamedReducers.of(inPlace ? FunctionSpec.Reduce.SUM : spec.reduce(), false)::reduce;
            return switch (spec.window()) {
                case NONE -> builder.reduce(reduce, new PassThroughWindowFunction<>());
                case APPLY -> builder.reduce(reduce, apply(spec));
                case PROCESS -> builder.reduce(reduce, new Counting<>(spec));
            };
        }
        if (spec.aggregate() != null) {
            var aggregate = new Adapted(new Aggregator(spec.aggregate(), spec.sorted()));
            var type = PrimitiveArrayTypeInfo.LONG_PRIMITIVE_ARRAY_TYPE_INFO;
            return switch (spec.window()) {
                case NONE -> builder.aggregate(aggregate, new PassThroughWindowFunction<>(), type);
                case APPLY -> builder.aggregate(aggregate, apply(spec), type);
                case PROCESS -> builder.aggregate(aggregate, new Counting<>(spec), type);
            };
        }
        return spec.window() == FunctionSpec.Kind.APPLY
                ? builder.apply(apply(spec))
                : builder.process(new Counting<>(spec));
    }

    private static <T> WindowFunction<T, String, String, Window> apply(FunctionSpec spec) {
        return (key, window, contents, out) -> out.collect(ResultTexts.ofContents(spec, contents));
    }

    private record Adapted(Aggregator function) implements AggregateFunction<Element, long[], Object> {
        @Override
        public long[] createAccumulator() {
            return function.createAccumulator();
        }

        @Override
        public long[] add(Element element, long[] accumulator) {
            return function.add(element, accumulator);
        }

        @Override
        public Object getResult(long[] accumulator) {
            return function.getResult(accumulator);
        }

        @Override
        public long[] merge(long[] a, long[] b) {
            return function.merge(a, b);
        }
    }

    private static final class Counting<T> extends ProcessWindowFunction<T, String, String, Window> {
        private final FunctionSpec spec;

        Counting(FunctionSpec spec) {
            this.spec = spec;
        }

        @Override
        public void process(String key, Context context, Iterable<T> contents, Collector<String> out) throws Exception {
            out.collect(FlinkCounters.text(spec, context, contents));
        }

        @Override
        public void clear(Context context) throws Exception {
            FlinkCounters.clear(spec, context);
        }
    }
}
