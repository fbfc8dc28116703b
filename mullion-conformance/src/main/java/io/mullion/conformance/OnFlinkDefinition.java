package io.mullion.conformance;

import io.mullion.assigners.WindowAssigner;
import io.mullion.flink.Mullion;
import io.mullion.flink.MullionWindowedStream;
import io.mullion.functions.AggregateFunction;
import io.mullion.windows.Window;
import java.io.IOException;
import java.time.Duration;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Writes a scenario's set-up as a user of Mullion on Flink would, and takes the operator out of the job. */
final class OnFlinkDefinition {
    static final TypeInformation<Element> ELEMENTS = new GenericTypeInfo<>(Element.class);
    static final OutputTag<Element> LATE = new OutputTag<>("late", ELEMENTS);

    private OnFlinkDefinition() {}

    /** Each result is its key, its window's bounds if it has any, and its text. */
    static OneInputStreamOperator<Element, String[]> operator(Scenario scenario, Variant variant) {
        var keyed = Mullion.on(new StreamExecutionEnvironment()
                .fromData(ELEMENTS, new Element("", 0))
                .keyBy(Element::key, Types.STRING));
        Scenario.CountWindow count = scenario.countWindow();
        MullionWindowedStream<Element, String, ?, ?> windowed;
        if (count != null && variant.countWindow()) {
            Long slide = count.slide();
            windowed = slide == null ? keyed.countWindow(count.size()) : keyed.countWindow(count.size(), slide);
        } else {
            WindowAssigner<Element, Window> assigner = MullionParts.assigner(scenario.assigner());
            var parts = keyed.window(assigner);
            if (!(scenario.trigger() instanceof TriggerSpec.Default)) {
                parts.trigger(MullionParts.trigger(scenario.trigger(), assigner));
            }
            windowed = scenario.evictor() instanceof EvictorSpec.None
                    ? parts
                    : parts.evictor(MullionParts.evictor(scenario.evictor()));
        }
        windowed.allowedLateness(Duration.ofMillis(scenario.allowedLateness())).cacheBytes(1);
        QuietKeys quiet = scenario.quietKeys();
        if (quiet != null) {
            quiet.apply(
                    windowed::fillEmptyWindows,
                    windowed::flushUnfinished,
                    windowed::expireAfter,
                    windowed::expireByClockAfter);
        }
        if (scenario.lateOutput()) {
            windowed.sideOutputLateData(LATE);
        }
        @SuppressWarnings("unchecked") // It has the stream's types.
        var step = (OneInputTransformation<Element, String[]>)
                evaluate(windowed, scenario.function(), variant.combinable()).getTransformation();
        return step.getOperator();
    }

    private static <W extends org.apache.flink.streaming.api.windowing.windows.Window>
            SingleOutputStreamOperator<String[]> evaluate(
                    MullionWindowedStream<Element, String, ?, W> windowed, FunctionSpec spec, boolean combinable) {
        if (spec.reduce() != null) {
            ReduceFunction<Element> reduce = Mullion.reducer(NamedReducers.of(spec.reduce(), combinable));
            return windowed.reduce(reduce, new Labelling<Element, W>(spec));
        }
        if (spec.aggregate() != null) {
            return aggregate(windowed, Aggregator.of(spec.aggregate(), spec.sorted(), combinable), spec);
        }
        return windowed.process(new Labelling<Element, W>(spec));
    }

    private static <V, W extends org.apache.flink.streaming.api.windowing.windows.Window>
            SingleOutputStreamOperator<String[]> aggregate(
                    MullionWindowedStream<Element, String, ?, W> windowed,
                    AggregateFunction<? super Element, ?, V> aggregate,
                    FunctionSpec spec) {
        return windowed.aggregate(aggregate, new Labelling<V, W>(spec));
    }

    /** Flink's results carry no window, so this also stands in where a scenario has no window function. */
    private static final class Labelling<T, W extends org.apache.flink.streaming.api.windowing.windows.Window>
            extends ProcessWindowFunction<T, String[], String, W> {
        private final FunctionSpec spec;

        Labelling(FunctionSpec spec) {
            this.spec = spec;
        }

        @Override
        public void process(String key, Context context, Iterable<T> contents, Collector<String[]> out)
                throws IOException {
            if (spec.window() == FunctionSpec.Kind.NONE && contents.iterator().next() == null) {
                return;
            }
            String text = FlinkCounters.text(spec, context, contents);
            out.collect(
                    context.window() instanceof TimeWindow window
                            ? new String[] {key, text, Long.toString(window.getStart()), Long.toString(window.getEnd())}
                            : new String[] {key, text});
        }

        @Override
        public void clear(Context context) throws IOException {
            FlinkCounters.clear(spec, context);
        }
    }
}
