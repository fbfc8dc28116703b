package io.mullion.conformance;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.event.WatermarkEvent;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.api.windowing.assigners.MergingWindowAssigner;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.runtime.operators.windowing.WindowOperatorBuilder;
import org.apache.flink.streaming.runtime.streamrecord.LatencyMarker;
import org.apache.flink.streaming.runtime.streamrecord.RecordAttributes;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.util.OutputTag;

/** Plays one scenario on Flink's own window operator, in its test harness. */
final class FlinkPlayer {
    private record Timer(Object key, long time) {}

    private final Scenario scenario;
    private final boolean screened;
    private final List<FiringResult> results = new ArrayList<>();
    private final List<Step.Late> late = new ArrayList<>();
    private final Map<Timer, Window> timersOfStep = new HashMap<>();
    private OneInputStreamOperator<Element, ?> operator;
    private Window window;
    private Long timer;
    private boolean tied;

    private FlinkPlayer(Scenario scenario, boolean screened) {
        this.scenario = scenario;
        this.screened = screened;
    }

    /** The scenario with Flink's answers. */
    static Scenario play(Scenario scenario) {
        return new FlinkPlayer(scenario, false).play();
    }

    /** Plays a scenario on Flink, less the steps whose answers would rest on an undefined order or a fault of Flink. */
    static Scenario playDefinedSteps(Scenario scenario) {
        return new FlinkPlayer(scenario, true).play();
    }

    private Scenario play() {
        try {
            operator = FlinkFunctions.operator(definition(), scenario.function());
        } catch (RuntimeException e) {
            return scenario.refusedAs(Refusal.of(e).orElseThrow(() -> e));
        }
        try {
            return scenario.withSteps(run(operator));
        } catch (Exception e) {
            throw new AssertionError("Flink failed on " + ScenarioFormat.toLine(scenario), e);
        }
    }

    private WindowOperatorBuilder<Element, String, Window> definition() {
        WindowAssigner<Element, Window> assigner = FlinkParts.assigner(scenario.assigner());
        if (screened && assigner instanceof MergingWindowAssigner<Element, Window> merging) {
            boolean evictsByTimeAlone =
                    scenario.evictor() instanceof EvictorSpec.None || scenario.evictor() instanceof EvictorSpec.Time;
            assigner = new FlinkMergeGuard(merging, !scenario.function().orderFree() || !evictsByTimeAlone);
        }
        var builder = new WindowOperatorBuilder<>(
                assigner,
                assigner.getDefaultTrigger(),
                new ExecutionConfig(),
                FlinkParts.ELEMENT_TYPE,
                Element::key,
                Types.STRING);
        builder.trigger(new FlinkTriggerSpy(FlinkParts.trigger(scenario.trigger(), assigner), this::onTriggerCall));
        if (!(scenario.evictor() instanceof EvictorSpec.None)) {
            builder.evictor(FlinkParts.evictor(scenario.evictor()));
        }
        builder.allowedLateness(Duration.ofMillis(scenario.allowedLateness()));
        if (scenario.lateOutput()) {
            builder.sideOutputLateData(new OutputTag<>("late", FlinkParts.ELEMENT_TYPE));
        }
        return builder;
    }

    private void onTriggerCall(Window current, Long time) {
        window = current;
        timer = time;
        if (time != null) {
            Window other = timersOfStep.put(new Timer(operator.getCurrentKey(), time), current);
            tied |= other != null && !other.equals(current);
        }
    }

    @SuppressWarnings("try") // The harness's close() declares every exception.
    private <R> List<Step> run(OneInputStreamOperator<Element, R> typed) throws Exception {
        List<Step> answers = new ArrayList<>();
        try (var harness = new KeyedOneInputStreamOperatorTestHarness<>(typed, Element::key, Types.STRING, 1, 1, 0)) {
            harness.setStateBackend(new HashMapStateBackend());
            harness.setOutputCreator(serializer -> new Recorder<>());
            harness.open();
            harness.setProcessingTime(0);
            for (Step step : scenario.steps()) {
                results.clear();
                late.clear();
                timersOfStep.clear();
                try {
                    perform(step, harness);
                } catch (FlinkMergeGuard.TurnedAway e) {
                    continue;
                } catch (Exception e) {
                    Throwable cause = e.getCause() == null ? e : e.getCause();
                    if (!String.valueOf(cause.getMessage()).contains("cannot become earlier")) {
                        answers.add(step.failed(StepError.of(cause).orElseThrow(() -> e)));
                    }
                    break;
                }
                if (screened && tied && scenario.function().counts(FunctionSpec.Counter.GLOBAL)) {
                    break;
                }
                answers.add(step.answered(results, late, null));
            }
        }
        return answers;
    }

    private static void perform(Step step, KeyedOneInputStreamOperatorTestHarness<String, Element, ?> harness)
            throws Exception {
        switch (step.op()) {
            case ELEMENT ->
                harness.processElement(
                        step.ts() == null
                                ? new StreamRecord<>(step.newElement())
                                : new StreamRecord<>(step.newElement(), step.ts()));
            case WATERMARK -> harness.processWatermark(step.target());
            case CLOCK -> harness.setProcessingTime(step.target());
            case RESTORE -> {}
            case FINISH -> harness.processWatermark(Long.MAX_VALUE);
        }
    }

    private final class Recorder<R> implements Output<StreamRecord<R>> {
        @Override
        public void collect(StreamRecord<R> record) {
            List<Long> bounds = window instanceof TimeWindow w ? List.of(w.getStart(), w.getEnd()) : null;
            String key = (String) operator.getCurrentKey();
            results.add(new FiringResult(
                    key, bounds, record.getTimestamp(), ResultTexts.of(record.getValue()), timer, null));
        }

        @Override
        public <X> void collect(OutputTag<X> tag, StreamRecord<X> record) {
            Element element = (Element) record.getValue();
            late.add(new Step.Late(
                    element.key(), element.value(), record.hasTimestamp() ? record.getTimestamp() : null));
        }

        @Override
        public void emitWatermark(Watermark watermark) {}

        @Override
        public void emitWatermark(WatermarkEvent watermark) {}

        @Override
        public void emitWatermarkStatus(WatermarkStatus status) {}

        @Override
        public void emitLatencyMarker(LatencyMarker marker) {}

        @Override
        public void emitRecordAttributes(RecordAttributes attributes) {}

        @Override
        public void close() {}
    }
}
