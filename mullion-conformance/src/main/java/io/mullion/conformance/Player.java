package io.mullion.conformance;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.JobStats;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.windows.Firing;
import io.mullion.windows.TimeWindow;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Plays a scenario through Mullion's public API, and records Mullion's answers. */
final class Player {
    /** Mullion failed in a way that no scenario can expect. */
    static final class Crash extends RuntimeException {
        Crash(String where, Throwable cause) {
            super(where + ": " + cause, cause);
        }
    }

    private final Pipeline pipeline = Pipeline.create();
    private final Input<Element> input = pipeline.input("elements");
    private final List<Firing<String, ?, ?>> firings = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private final List<Long> timestamps = new ArrayList<>();
    private final List<Step.Late> late = new ArrayList<>();

    private Player() {}

    /**
     * Returns the scenario with Mullion's answers, up to the first step that fails.
     *
     * @param observer sees the job before the first step
     */
    static Scenario play(Scenario scenario, Variant variant, Hosting hosting, Consumer<Job> observer) {
        var player = new Player();
        Lives lives;
        try {
            player.define(scenario, variant);
            lives = new Lives(player.pipeline, hosting, variant, scenario.steps());
        } catch (RuntimeException e) {
            return scenario.refusedAs(Refusal.of(e).orElseThrow(() -> new Crash("set-up", e)));
        }
        try (lives) {
            observer.accept(lives.job());
            return scenario.withSteps(player.run(lives, scenario.steps()));
        }
    }

    private void define(Scenario scenario, Variant variant) {
        WindowResults<?, String, ?> results = ScenarioPipeline.on(input, scenario, variant);
        results.forEachFiring(firings::add);
        // The timestamp is taken from the stream, where the next window would find it.
        results.forEachTimestamped((value, timestamp) -> {
            texts.add(Texts.of(value));
            timestamps.add(timestamp);
        });
        if (scenario.lateOutput()) {
            results.getSideOutput(ScenarioPipeline.LATE)
                    .forEachTimestamped((element, timestamp) -> late.add(new Step.Late(
                            element.key(), element.value(), timestamp == Long.MIN_VALUE ? null : timestamp)));
        }
    }

    private List<Step> run(Lives lives, List<Step> steps) {
        List<Step> answers = new ArrayList<>();
        for (Step step : steps) {
            String where = "step " + (answers.size() + 1) + " (" + step.action() + ")";
            try {
                perform(lives, step);
                answers.add(takeAnswer(step, lives.job().stats()));
            } catch (JobFailedException e) {
                Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
                answers.add(step.failed(StepError.of(cause).orElseThrow(() -> new Crash(where, cause))));
                break;
            } catch (RuntimeException | AssertionError e) {
                throw new Crash(where, e);
            }
        }
        return answers;
    }

    private void perform(Lives lives, Step step) {
        Job job = lives.job();
        switch (step.op()) {
            case ELEMENT -> {
                Long timestamp = step.ts();
                if (timestamp == null) {
                    job.push(input, step.newElement());
                } else {
                    job.push(input, step.newElement(), timestamp);
                }
            }
            case WATERMARK -> job.advanceWatermark(input, step.target());
            case CLOCK -> job.advanceClock(step.target());
            case FINISH -> job.finish();
            case RESTORE -> lives.restore();
        }
    }

    private Step takeAnswer(Step step, JobStats stats) {
        if (firings.size() != timestamps.size()) {
            throw new IllegalStateException(firings.size() + " firings gave " + timestamps.size() + " values");
        }
        List<FiringResult> results = new ArrayList<>();
        for (int i = 0; i < firings.size(); i++) {
            Firing<String, ?, ?> firing = firings.get(i);
            List<Long> bounds = firing.window() instanceof TimeWindow w ? List.of(w.getStart(), w.getEnd()) : null;
            // Read a second time, because a callback may keep a result, and the engine must then leave it alone.
            String text = Texts.of(firing.value());
            if (!text.equals(texts.get(i)) || firing.timestamp() != timestamps.get(i)) {
                throw new IllegalStateException("The stream had " + texts.get(i) + " at " + timestamps.get(i)
                        + ", but the firing now has " + text + " at " + firing.timestamp());
            }
            results.add(new FiringResult(
                    firing.key(),
                    bounds,
                    timestamps.get(i),
                    text,
                    null,
                    firing.timing().name()));
        }
        Step answer = step.answered(results, late, stats);
        List.of(firings, texts, timestamps, late).forEach(List::clear);
        return answer;
    }
}
