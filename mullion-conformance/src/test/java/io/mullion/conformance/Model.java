package io.mullion.conformance;

import io.mullion.conformance.Step.Late;
import io.mullion.windows.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;

/** Answers a scenario by brute force: it keeps every element, and lets time pass one millisecond after another. */
abstract class Model {
    /** No scenario has an earlier time. */
    private static final long DAWN = -1200;

    final Scenario scenario;
    final QuietKeys quiet;
    final boolean eventTime;
    long watermark = Long.MIN_VALUE;
    long clock;
    private long latest;
    private final List<FiringResult> out = new ArrayList<>();
    private final List<Late> late = new ArrayList<>();
    private Long timer;

    Model(Scenario scenario) {
        this.scenario = scenario;
        this.quiet = Objects.requireNonNullElse(scenario.quietKeys(), new QuietKeys(false, false, 0, false));
        this.eventTime = scenario.assigner().time() == Domain.EVENT;
    }

    /** Takes an element at its time, and tells whether a window took it. */
    abstract boolean add(Step element, long time);

    /** Lets a millisecond pass. The clock passes its present one {@code again} whenever it is set. */
    abstract void pass(Domain domain, long time, boolean again);

    abstract void endInput();

    final Scenario answer() {
        List<Step> answers = new ArrayList<>();
        for (Step step : scenario.steps()) {
            switch (step.op()) {
                case ELEMENT -> element(step);
                case WATERMARK -> raise(step.target());
                case CLOCK -> {
                    long from = clock;
                    clock = step.target();
                    run(Domain.PROCESSING, from, clock);
                }
                case FINISH -> {
                    raise(Long.MAX_VALUE);
                    timer = Long.MAX_VALUE;
                    endInput();
                }
                case RESTORE -> {}
            }
            answers.add(step.answered(out, late, null));
            out.clear();
            late.clear();
            timer = null;
        }
        return scenario.withSteps(answers);
    }

    private void element(Step step) {
        latest = Math.max(latest, Math.max(step.ts(), watermark));
        if (!add(step, eventTime ? step.ts() : clock)) {
            late.add(new Late(step.key(), step.value(), step.ts()));
        }
    }

    private void raise(long to) {
        long from = Math.max(watermark + 1, DAWN);
        watermark = to;
        run(Domain.EVENT, from, to == Long.MAX_VALUE ? Math.max(latest, from) + 200 : to);
    }

    private void run(Domain domain, long from, long to) {
        for (long time = from; time <= to; time++) {
            timer = time;
            pass(domain, time, domain == Domain.PROCESSING && time == from);
        }
    }

    final boolean hasExpired(long end) {
        return eventTime && end - 1 + scenario.allowedLateness() <= watermark;
    }

    /** The window is null for the global one. */
    final void emit(String key, List<Long> window, List<Long> values, Timing timing) {
        LongStream numbers = values.stream().mapToLong(value -> value);
        String text = scenario.function().aggregate() == FunctionSpec.Aggregate.BUILT_IN_SUM
                ? Long.toString(numbers.sum())
                : ResultTexts.ofList(numbers, scenario.function().sorted());
        out.add(new FiringResult(
                key, window, window == null ? Long.MAX_VALUE : window.get(1) - 1, text, timer, timing.name()));
    }
}
