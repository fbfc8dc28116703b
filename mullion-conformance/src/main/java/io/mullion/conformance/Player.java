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
    static Scenario play(Scenario scenario, Variant variant, HostChoice hosts, Consumer<Job> observer) {
        var player = new Player();
        RestartableJob restartable;
        try {
            player.define(scenario, variant);
            restartable = new RestartableJob(player.pipeline, hosts, variant, scenario.steps());
        } catch (RuntimeException e) {
            return scenario.refusedAs(Refusal.of(e).orElseThrow(() -> new Crash("set-up", e)));
        }
        try (restartable) {
            observer.accept(restartable.job());
            return scenario.withSteps(player.run(restartable, scenario.steps()));
        }
    }

    private void define(Scenario scenario, Variant variant) {
        WindowResults<?, String, ?> results = ScenarioPipeline.on(input, scenario, variant);
        results.forEachFiring(firings::add);
        // The timestamp is taken from the stream, where the next window would find it.
        results.forEachTimestamped((value, timestamp) -> {
            texts.add(ResultTexts.of(value));
            timestamps.add(timestamp);
        });
        if (scenario.lateOutput()) {
            results.getSideOutput(ScenarioPipeline.LATE)
                    .forEachTimestamped((element, timestamp) -> late.add(new Step.Late(
                            element.key(), element.value(), timestamp == Long.MIN_VALUE ? null : timestamp)));
        }
    }

    private List<Step> run(RestartableJob restartable, List<Step> steps) {
        List<Step> answers = new ArrayList<>();
        for (Step step : steps) {
            String where = "step " + (answers.size() + 1) + " (" + step.action() + ")";
            try {
                restartable.perform(step, input);
                answers.add(takeAnswer(step, restartable.job().stats()));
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

    private Step takeAnswer(Step step, JobStats stats) {
        if (firings.size() != timestamps.size()) {
            throw new IllegalStateException(firings.size() + " firings gave " + timestamps.size() + " values");
        }
        List<FiringResult> results = new ArrayList<>();
        for (int i = 0; i < firings.size(); i++) {
            Firing<String, ?, ?> firing = firings.get(i);
            List<Long> bounds = firing.window() instanceof TimeWindow w ? List.of(w.getStart(), w.getEnd()) : null;
            // Read a second time, because a callback may keep a result, and the engine must then leave it alone.
            String text = ResultTexts.of(firing.value());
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
