package io.mullion.conformance;

import io.mullion.DataStream;
import io.mullion.KeyedStream;
import io.mullion.WindowResults;
import io.mullion.WindowedStream;
import io.mullion.assigners.WindowAssigner;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.OutputTag;
import io.mullion.functions.ReduceFunction;
import io.mullion.process.WindowFunction;
import io.mullion.windows.Window;
import java.time.Duration;

/** Writes a scenario's set-up as a user of Mullion would. */
final class ScenarioPipeline {
    static final OutputTag<Element> LATE = new OutputTag<>("late");

    private ScenarioPipeline() {}

    static WindowResults<?, String, ?> on(DataStream<Element> input, Scenario scenario, Variant variant) {
        FunctionSpec function = scenario.function();
        boolean needsCodec = variant.combinable() || function.reduce() == FunctionSpec.Reduce.SUM_IN_PLACE;
        DataStream<Element> elements = needsCodec ? input.withCodec(new ElementCodec()) : input;

        WindowedStream<Element, String, ?> windowed = window(elements.keyBy(Element::key), scenario, variant)
                .allowedLateness(Duration.ofMillis(scenario.allowedLateness()));
        QuietKeys quiet = scenario.quietKeys();
        if (quiet != null) {
            quiet.apply(
                    windowed::fillEmptyWindows,
                    windowed::flushUnfinished,
                    windowed::expireAfter,
                    windowed::expireByClockAfter);
        }
        if (scenario.lateOutput()) {
            windowed = windowed.sideOutputLateData(LATE);
        }
        return evaluate(windowed, function, variant.combinable());
    }

    private static WindowedStream<Element, String, ?> window(
            KeyedStream<Element, String> keyed, Scenario scenario, Variant variant) {
        Scenario.CountWindow count = scenario.countWindow();
        if (count != null && variant.countWindow()) {
            Long slide = count.slide();
            return slide == null ? keyed.countWindow(count.size()) : keyed.countWindow(count.size(), slide);
        }
        WindowAssigner<Element, Window> assigner = MullionParts.assigner(scenario.assigner());
        WindowedStream<Element, String, Window> windowed = keyed.window(assigner);
        if (!(scenario.trigger() instanceof TriggerSpec.Default)) {
            windowed = windowed.trigger(MullionParts.trigger(scenario.trigger(), assigner));
        }
        if (!(scenario.evictor() instanceof EvictorSpec.None)) {
            windowed = windowed.evictor(MullionParts.evictor(scenario.evictor()));
        }
        return windowed;
    }

    private static <W extends Window> WindowResults<?, String, W> evaluate(
            WindowedStream<Element, String, W> windowed, FunctionSpec spec, boolean combinable) {
        if (spec.reduce() != null) {
            ReduceFunction<Element> reduce = NamedReducers.of(spec.reduce(), combinable);
            return switch (spec.window()) {
                case NONE -> windowed.reduce(reduce);
                case APPLY -> windowed.reduce(reduce, ScenarioPipeline.<Element, W>apply(spec));
                case PROCESS -> windowed.reduce(reduce, new CountingProcess<Element, W>(spec));
            };
        }
        if (spec.aggregate() != null) {
            return aggregate(windowed, Aggregator.of(spec.aggregate(), spec.sorted(), combinable), spec);
        }
        return spec.window() == FunctionSpec.Kind.APPLY
                ? windowed.apply(ScenarioPipeline.<Element, W>apply(spec))
                : windowed.process(new CountingProcess<Element, W>(spec));
    }

    private static <A, V, W extends Window> WindowResults<?, String, W> aggregate(
            WindowedStream<Element, String, W> windowed,
            AggregateFunction<? super Element, A, V> aggregate,
            FunctionSpec spec) {
        return switch (spec.window()) {
            case NONE -> windowed.aggregate(aggregate);
            case APPLY -> windowed.aggregate(aggregate, ScenarioPipeline.<V, W>apply(spec));
            case PROCESS -> windowed.aggregate(aggregate, new CountingProcess<V, W>(spec));
        };
    }

    private static <T, W extends Window> WindowFunction<T, String, String, W> apply(FunctionSpec spec) {
        return (key, window, contents, out) -> out.collect(ResultTexts.ofContents(spec, contents));
    }
}
