package io.mullion.testkit;

import static java.util.Objects.requireNonNull;

import io.mullion.DataStream;
import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.JobStats;
import io.mullion.NoKey;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.functions.OutputTag;
import io.mullion.time.TimestampAssigner;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * A script of elements and times, each followed by what it must cause. Nothing runs until {@link #verify}.
 *
 * <pre>{@code
 * Timeline.of((DataStream<Click> clicks) -> clicks.keyBy(Click::user)
 *                 .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
 *                 .aggregate(Aggregates.count()))
 *         .element(new Click("ann"), 7)
 *         .watermark(9).emits("ann", window(0, 10), 1L)
 *         .element(new Click("ann"), 3).isLate()
 *         .verify();
 * }</pre>
 *
 * <p>A step must cause what is written after it, and nothing else. The results of one key must come in the order
 * written; keys may take their turns in any order. Each method adds to this timeline and returns it.
 *
 * @param <T> the type of the elements
 * @param <K> the type of the key
 * @param <R> the type of the results
 */
public final class Timeline<T, K, R> {
    private final Script<T, R> script;

    private Timeline(Script<T, R> script) {
        this.script = script;
    }

    /**
     * Starts a timeline. The definition is called again for each run and each restore. Create triggers and functions
     * inside it: they then lose their fields as they would in a new process.
     *
     * @param <T> the type of the elements
     * @param <K> the type of the key
     * @param <R> the type of the results
     * @param definition puts the input into windows
     * @return a timeline without steps
     */
    public static <T, K, R> Timeline<T, K, R> of(Function<DataStream<T>, WindowResults<R, K, ?>> definition) {
        return new Timeline<>(new Script<>(requireNonNull(definition, "definition")));
    }

    /**
     * Names a window of time.
     *
     * @param start its first millisecond
     * @param end the first millisecond after it
     * @return the window
     */
    public static TimeWindow window(long start, long end) {
        return new TimeWindow(start, end);
    }

    /**
     * Adds a step that pushes an element. All runs share the element, so the job must not change it.
     *
     * @param element the element
     * @param timestamp its time in milliseconds
     * @return this timeline
     */
    public Timeline<T, K, R> element(T element, long timestamp) {
        String when = timestamp == TimestampAssigner.NO_TIMESTAMP ? "" : " at " + timestamp;
        script.add(new ScriptStep<>(
                ValueText.of(requireNonNull(element, "element")) + when,
                element,
                (job, input) -> job.push(input, element, timestamp)));
        return this;
    }

    /**
     * Adds a step that pushes an element without a timestamp.
     *
     * @param element the element
     * @return this timeline
     */
    public Timeline<T, K, R> element(T element) {
        return element(element, TimestampAssigner.NO_TIMESTAMP);
    }

    /**
     * Adds a step that raises the input's watermark. A definition that assigns its own watermarks ignores it.
     *
     * @param watermark the time in milliseconds
     * @return this timeline
     */
    public Timeline<T, K, R> watermark(long watermark) {
        script.add(new ScriptStep<>(
                "watermark " + watermark, null, (job, input) -> job.advanceWatermark(input, watermark)));
        return this;
    }

    /**
     * Adds a step that sets the clock of processing time, which starts at 0.
     *
     * @param now the time in milliseconds
     * @return this timeline
     */
    public Timeline<T, K, R> clock(long now) {
        script.add(new ScriptStep<>("clock " + now, null, (job, input) -> job.advanceClock(now)));
        return this;
    }

    /**
     * Adds the last step, which ends the input as {@link Job#finish} does.
     *
     * @return this timeline
     */
    public Timeline<T, K, R> finish() {
        script.add(new ScriptStep<>("end of input", null, (job, input) -> job.finish()));
        script.last().ends = true;
        return this;
    }

    /**
     * Expects a result of the last step, from any window.
     *
     * @param key its key, which is {@link NoKey#NONE} for windows without keys
     * @param value its value
     * @return this timeline
     */
    public Timeline<T, K, R> emits(K key, R value) {
        return expect(new Outcome.Result(key, null, value, null));
    }

    /**
     * Expects a result of the last step.
     *
     * @param key its key
     * @param window its window
     * @param value its value
     * @return this timeline
     */
    public Timeline<T, K, R> emits(K key, Window window, R value) {
        return expect(new Outcome.Result(key, requireNonNull(window, "window"), value, null));
    }

    /**
     * Expects a result of the last step, with its timing.
     *
     * @param key its key
     * @param window its window
     * @param value its value
     * @param timing its timing
     * @return this timeline
     */
    public Timeline<T, K, R> emits(K key, Window window, R value, Timing timing) {
        return expect(
                new Outcome.Result(key, requireNonNull(window, "window"), value, requireNonNull(timing, "timing")));
    }

    /**
     * Expects the last step to make one element late, whether or not a side output takes it.
     *
     * @return this timeline
     */
    public Timeline<T, K, R> isLate() {
        return expect(new Outcome.Late());
    }

    /**
     * Expects the last step to send these values to a side output. A tag that is named once, even without a value, is
     * watched in all steps. Other tags are not watched.
     *
     * @param <X> the type of the values
     * @param tag the side output
     * @param values the values, in order
     * @return this timeline
     */
    @SafeVarargs
    public final <X> Timeline<T, K, R> outputs(OutputTag<X> tag, X... values) {
        script.tags.add(requireNonNull(tag, "tag"));
        for (X value : values) {
            expect(new Outcome.Side(tag, value));
        }
        return this;
    }

    /**
     * Expects one of the job's counts after the last step.
     *
     * @param count picks the count, such as {@code JobStats::unfinishedElements}
     * @param expected its value
     * @return this timeline
     */
    public Timeline<T, K, R> has(ToLongFunction<JobStats> count, long expected) {
        script.last().counts.add(new ScriptStep.Count(requireNonNull(count, "count"), expected));
        return this;
    }

    /**
     * Expects the last step to fail the job. No step can follow.
     *
     * @param check is given the exception of each run, to make assertions about it
     * @return this timeline
     */
    public Timeline<T, K, R> fails(Consumer<? super JobFailedException> check) {
        script.last().failure = requireNonNull(check, "check");
        script.last().ends = true;
        return this;
    }

    private Timeline<T, K, R> expect(Outcome outcome) {
        script.last().expected.add(outcome);
        return this;
    }

    /**
     * Lets floating-point numbers in results and side outputs differ, also within arrays, lists, maps and records.
     *
     * @param tolerance the difference allowed, relative to the larger number, or to 1 if both are smaller
     * @return this timeline
     */
    public Timeline<T, K, R> within(double tolerance) {
        script.comparison.within(tolerance);
        return this;
    }

    /**
     * Compares the values of results by this test, in place of {@code equals} and any tolerance.
     *
     * @param same is given the expected value and the actual one
     * @return this timeline
     */
    public Timeline<T, K, R> comparingBy(BiPredicate<? super R, ? super R> same) {
        script.comparison.comparingBy(same);
        return this;
    }

    /**
     * Prepares each pipeline before the definition is called, as with {@link Pipeline#registerType(Class)}.
     *
     * @param setUp is given the new pipeline
     * @return this timeline
     */
    public Timeline<T, K, R> withPipeline(Consumer<Pipeline> setUp) {
        script.setUp = script.setUp.andThen(setUp);
        return this;
    }

    /**
     * Leaves out the runs with restores, for a definition whose state is never stored.
     *
     * @return this timeline
     */
    public Timeline<T, K, R> withoutRestores() {
        script.restores = false;
        return this;
    }

    /**
     * Lets windows be open, with their state and timers, when the script ends. This is for windows that never end, such
     * as count windows, and for scripts that stop early.
     *
     * @return this timeline
     */
    public Timeline<T, K, R> mayLeaveWindowsOpen() {
        script.mayLeaveWindowsOpen = true;
        return this;
    }

    /**
     * Lets a named state outlive its windows, as {@code globalState()} is meant to.
     *
     * @param name the name in the state's descriptor
     * @return this timeline
     */
    public Timeline<T, K, R> mayKeepState(String name) {
        script.keptStates.add(requireNonNull(name, "name"));
        return this;
    }

    /**
     * Plays the script on the general algorithm and on the planner's choice, and on each again with a checkpoint and a
     * restore after every step. It also checks that no window leaves state or timers when it is cleaned up, and that
     * nothing is held at the end.
     *
     * @throws AssertionError at the first run that goes wrong, with its steps and the expected beside the actual
     */
    public void verify() {
        if (script.steps.isEmpty()) {
            throw new IllegalStateException("The timeline has no step, so it would test nothing. Add an element.");
        }
        for (RunMode mode : RunMode.values()) {
            if (script.restores || !mode.restores) {
                ScriptRun.verify(script, mode);
            }
        }
    }
}
