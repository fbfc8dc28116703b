package io.mullion.conformance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** Plays a scenario on Mullion's operator in Flink's test harness. A restore is a real snapshot and a new operator. */
final class OnFlinkPlayer {
    /** Flink's state back ends. Over RocksDB, the cache holds one key. */
    enum Backend {
        HEAP,
        ROCKSDB
    }

    private final OneInputStreamOperator<Element, String[]> operator;
    private final Backend backend;
    private KeyedOneInputStreamOperatorTestHarness<String, Element, String[]> harness;
    private long watermark = Long.MIN_VALUE;
    private long clock;

    private OnFlinkPlayer(OneInputStreamOperator<Element, String[]> operator, Backend backend) throws Exception {
        this.operator = operator;
        this.backend = backend;
        this.harness = start(null);
    }

    /** Describes the first way of playing a scenario, on either back end, that does not give its answers. */
    static Optional<String> check(Scenario scenario) {
        return Arrays.stream(Backend.values())
                .flatMap(backend -> check(scenario, backend).stream())
                .findFirst();
    }

    /** On Flink the planner always chooses. */
    static Optional<String> check(Scenario scenario, Backend backend) {
        return Variant.allFor(scenario).stream()
                .filter(variant -> !variant.general())
                .flatMap(variant -> Comparison.firstDifference(scenario, () -> play(scenario, variant, backend))
                        .map(what -> "on Flink's " + backend.name().toLowerCase(Locale.ROOT) + ", " + variant + "\n  "
                                + what)
                        .stream())
                .findFirst();
    }

    private static Scenario play(Scenario scenario, Variant variant, Backend backend) {
        OneInputStreamOperator<Element, String[]> operator;
        try {
            operator = OnFlinkDefinition.operator(scenario, variant);
        } catch (RuntimeException e) {
            return scenario.refusedAs(Refusal.of(e).orElseThrow(() -> new Player.Crash("set-up", e)));
        }
        try {
            return scenario.withSteps(new OnFlinkPlayer(operator, backend).run(scenario.steps()));
        } catch (Player.Crash crash) {
            throw crash;
        } catch (Exception e) {
            throw new Player.Crash("the harness", e);
        }
    }

    private KeyedOneInputStreamOperatorTestHarness<String, Element, String[]> start(
            @Nullable OperatorSubtaskState snapshot) throws Exception {
        var started = new KeyedOneInputStreamOperatorTestHarness<>(
                InstantiationUtil.clone(operator), Element::key, Types.STRING, 1, 1, 0);
        started.setStateBackend(
                backend == Backend.HEAP ? new HashMapStateBackend() : new EmbeddedRocksDBStateBackend());
        started.setup(Types.OBJECT_ARRAY(Types.STRING)
                .createSerializer(started.getExecutionConfig().getSerializerConfig()));
        started.setProcessingTime(clock);
        if (snapshot != null) {
            started.initializeState(snapshot);
        }
        started.open();
        return started;
    }

    private List<Step> run(List<Step> steps) throws Exception {
        List<Step> answers = new ArrayList<>();
        try {
            for (Step step : steps) {
                String where = "step " + (answers.size() + 1) + " (" + step.action() + ")";
                try {
                    perform(step);
                    answers.add(takeAnswer(step));
                } catch (Exception | AssertionError e) {
                    // Flink wraps what a processing-time timer throws.
                    Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
                    answers.add(step.failed(StepError.of(cause).orElseThrow(() -> new Player.Crash(where, e))));
                    break;
                }
            }
        } finally {
            harness.close();
        }
        return answers;
    }

    private void perform(Step step) throws Exception {
        switch (step.op()) {
            case ELEMENT -> {
                Long timestamp = step.ts();
                harness.processElement(
                        timestamp == null
                                ? new StreamRecord<>(step.newElement())
                                : new StreamRecord<>(step.newElement(), timestamp));
            }
            case WATERMARK -> raise(step.target());
            case FINISH -> raise(Long.MAX_VALUE);
            case CLOCK -> {
                clock = Math.max(clock, step.target());
                harness.setProcessingTime(clock);
            }
            case RESTORE -> {
                OperatorSubtaskState snapshot = harness.snapshot(1, clock);
                harness.close();
                // The watermark is not given again: the operator must have kept it.
                harness = start(snapshot);
            }
        }
    }

    /** A task passes on only a watermark that rises. */
    private void raise(long time) throws Exception {
        if (time > watermark) {
            watermark = time;
            harness.processWatermark(time);
        }
    }

    private Step takeAnswer(Step step) {
        List<FiringResult> results = new ArrayList<>();
        for (StreamRecord<? extends String[]> record : harness.extractOutputStreamRecords()) {
            String[] parts = record.getValue();
            List<Long> bounds = parts.length == 2 ? null : List.of(Long.valueOf(parts[2]), Long.valueOf(parts[3]));
            results.add(new FiringResult(parts[0], bounds, record.getTimestamp(), parts[1], null, null));
        }
        harness.getOutput().clear();
        List<Step.Late> late = new ArrayList<>();
        Queue<StreamRecord<Element>> side = harness.getSideOutput(OnFlinkDefinition.LATE);
        for (StreamRecord<Element> record; side != null && (record = side.poll()) != null; ) {
            late.add(new Step.Late(
                    record.getValue().key(),
                    record.getValue().value(),
                    record.hasTimestamp() ? record.getTimestamp() : null));
        }
        return step.answered(results, late, null);
    }
}
