package io.mullion.testkit;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.JobOptions;
import io.mullion.JobStats;
import io.mullion.Pipeline;
import io.mullion.WindowPlan;
import io.mullion.WindowResults;
import io.mullion.functions.OutputTag;
import io.mullion.state.CheckpointException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plays a script in one mode, and writes a {@link Transcript} of it. */
final class ScriptRun<T, R> {
    private final Script<T, R> script;
    private final RunMode mode;
    private final Transcript transcript = new Transcript();
    private final MemoryCheckpoints checkpoints = new MemoryCheckpoints();
    private final LeakCheckingBackend leakCheck;

    /** What the current step has yet to cause. */
    private final List<Outcome> awaited = new ArrayList<>();

    private ScriptRun(Script<T, R> script, RunMode mode) {
        this.script = script;
        this.mode = mode;
        this.leakCheck = new LeakCheckingBackend(script.keptStates, transcript);
    }

    static <T, R> void verify(Script<T, R> script, RunMode mode) {
        new ScriptRun<>(script, mode).play();
    }

    private record Started<T>(Job job, Input<T> input) {}

    private Started<T> start() {
        Pipeline pipeline = Pipeline.create();
        script.setUp.accept(pipeline);
        Input<T> input = pipeline.input("timeline");
        WindowResults<R, ?, ?> results = script.definition.apply(input);
        results.forEachFiring(
                firing -> observe(new Outcome.Result(firing.key(), firing.window(), firing.value(), firing.timing())));
        for (OutputTag<?> tag : script.tags) {
            results.getSideOutput(tag).forEach(value -> observe(new Outcome.Side(tag, value)));
        }
        JobOptions options = mode.general ? JobOptions.defaults().withGeneralAlgorithm() : JobOptions.defaults();
        if (mode == RunMode.GENERAL) {
            options = options.withStateBackend(leakCheck);
        }
        return new Started<>(pipeline.start(mode.restores ? options.withCheckpoints(checkpoints) : options), input);
    }

    private void play() {
        Started<T> current = start();
        String where = describe(current.job.plans());
        try {
            boolean alive = true;
            for (ScriptStep<T> step : script.steps) {
                transcript.begin(step.text);
                if (!alive) {
                    transcript.notReached();
                    continue;
                }
                alive = take(step, current);
                if (alive && mode.restores && !step.ends) {
                    try {
                        current.job.checkpoint(Map.of());
                        current.job.close();
                        current = start();
                    } catch (CheckpointException | JobFailedException e) {
                        transcript.fault("", "no restore", e);
                        transcript.note(e.getMessage() + " Register types in withPipeline(), or, if this state is"
                                + " never stored, call withoutRestores().");
                        alive = false;
                    }
                }
            }
            if (alive && mode == RunMode.GENERAL) {
                leakCheck.reportAtEnd(script.mayLeaveWindowsOpen);
            }
        } finally {
            current.job.close();
        }
        if (transcript.hasFault()) {
            explain();
            throw transcript.failure(where);
        }
    }

    private String describe(List<WindowPlan> plans) {
        String algorithm = mode.general
                ? "the general algorithm"
                : plans.stream()
                        .map(plan -> plan.algorithm() + ", " + plan.layout())
                        .collect(Collectors.joining("; ", "the planner's choice (", ")"));
        return algorithm + (mode.restores ? ", with a restore after each step" : "");
    }

    /** Returns whether the job has survived the step. */
    private boolean take(ScriptStep<T> step, Started<T> current) {
        awaited.clear();
        awaited.addAll(step.expected);
        long late = current.job.stats().lateElements();
        Throwable thrown = null;
        try {
            step.action.accept(current.job, current.input);
        } catch (JobFailedException | AssertionError e) {
            thrown = e;
        }
        JobStats stats = current.job.stats();
        for (; late < stats.lateElements(); late++) {
            observe(new Outcome.Late());
        }
        awaited.forEach(missing -> transcript.row(missing.text(), Transcript.NOTHING, false));
        for (ScriptStep.Count count : step.counts) {
            long actual = count.of().applyAsLong(stats);
            transcript.row("a count of " + count.expected(), "a count of " + actual, actual == count.expected());
            if (actual != count.expected()) {
                transcript.note("The counts were " + stats + ".");
            }
        }
        judgeFailure(step.failure, thrown);
        return thrown == null;
    }

    private void judgeFailure(@Nullable Consumer<? super JobFailedException> check, @Nullable Throwable thrown) {
        if (check != null && thrown instanceof JobFailedException failure) {
            try {
                check.accept(failure);
                transcript.row("a failure", "a failure", true);
            } catch (AssertionError e) {
                transcript.fault("a failure", "another failure", e);
                transcript.note(failure.getMessage() + "\n" + e.getMessage());
            }
        } else if (thrown != null) {
            transcript.fault(check == null ? Transcript.NOTHING : "a failure", "an exception", thrown);
            transcript.note(
                    thrown instanceof JobFailedException ? String.valueOf(thrown.getMessage()) : thrown.toString());
        } else if (check != null) {
            transcript.row("a failure", Transcript.NOTHING, false);
        }
    }

    /** Compares at once, since a function may change a value after it has emitted it. */
    private void observe(Outcome actual) {
        for (int i = 0; i < awaited.size(); i++) {
            if (awaited.get(i).lane().equals(actual.lane())) {
                Outcome expected = awaited.remove(i);
                boolean met = expected.isMetBy(actual, script.comparison);
                transcript.row(expected.text(), actual.text(), met);
                if (!met) {
                    noteSameText(valueOf(expected), valueOf(actual));
                }
                return;
            }
        }
        transcript.row(Transcript.NOTHING, actual.text(), false);
        for (Outcome expected : awaited) {
            if (expected instanceof Outcome.Result a
                    && actual instanceof Outcome.Result b
                    && ValueText.of(a.key()).equals(ValueText.of(b.key()))
                    && a.key().getClass() != b.key().getClass()) {
                transcript.note(Likeness.explainSameText(a.key(), b.key()));
            }
        }
    }

    private static Object valueOf(Outcome outcome) {
        return outcome instanceof Outcome.Side side ? side.value() : ((Outcome.Result) outcome).value();
    }

    private void noteSameText(Object expected, Object actual) {
        if (!script.comparison.areSame(expected, actual)
                && ValueText.of(expected).equals(ValueText.of(actual))) {
            transcript.note(Likeness.explainSameText(expected, actual));
        }
    }

    private void explain() {
        if (mode == RunMode.GENERAL) {
            return;
        }
        for (ScriptStep<T> step : script.steps) {
            if (step.elementHasChanged()) {
                transcript.note("An earlier run changed the element " + step.text + ", so this one had other input."
                        + " Leave elements as they are. A reduce function may change its first argument only if the"
                        + " stream has a codec.");
                return;
            }
        }
        if (!transcript.hasCause()) {
            transcript.note(mode.hint);
        }
    }
}
