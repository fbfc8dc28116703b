package io.mullion.internal.flow;

import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.plan.Plan;
import io.mullion.internal.plan.Planner;
import io.mullion.internal.plan.Strategy;
import io.mullion.internal.seam.HostFactory;
import io.mullion.internal.seam.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The wired operators of one job. Not thread-safe. */
public final class Flow {
    /** The refusal of a null element. */
    public static final String NULL_ELEMENT = "The element is null. Leave it out.";

    private final List<Operator> operators;
    private final List<WindowOperator<?, ?, ?, ?>> windows;
    private final List<Stateful> stateful;
    private final WatermarkOperator<?>[] inputs;
    private final List<WatermarkOperator<?>> watermarkers;
    private final List<String> inputNames;
    private final BadElements badElements;
    private int opened;

    /**
     * Wires the stages, which are in the order in which they were defined.
     *
     * @param stored the strategy of each window that is restored, which it must keep
     */
    public Flow(
            List<Stage> stages,
            HostFactory hosts,
            @Nullable Codecs codecs,
            boolean generalOnly,
            Map<Stage, Strategy> stored,
            BadElements badElements) {
        this.badElements = badElements;
        Wiring wiring = new Wiring(hosts, codecs, plan(stages, generalOnly, stored), badElements);
        windows = wiring.windows;
        try {
            for (int i = stages.size() - 1; i >= 0; i--) {
                stages.get(i).wire(wiring);
            }
        } catch (RuntimeException | Error e) {
            closeHosts();
            throw e;
        }
        stateful = wiring.stateful;
        inputNames = wiring.inputNames;
        operators = wiring.operators;
        watermarkers = wiring.watermarkers;
        inputs = wiring.inputs.toArray(new WatermarkOperator<?>[0]);
    }

    private static List<Plan> plan(List<Stage> stages, boolean generalOnly, Map<Stage, Strategy> stored) {
        List<Plan> plans = new ArrayList<>();
        for (Stage stage : stages) {
            if (stage instanceof WindowStage<?, ?, ?, ?> window) {
                Plan plan = generalOnly ? Planner.general(window.definition) : window.plan();
                Strategy strategy = stored.getOrDefault(stage, plan.strategy());
                plans.add(strategy == plan.strategy() ? plan : new Plan(strategy, "its checkpoint was taken with it"));
            }
        }
        return plans;
    }

    /** Opens the rich functions, downstream first. */
    public void open() throws Exception {
        for (; opened < operators.size(); opened++) {
            operators.get(opened).open();
        }
    }

    /** Returns the place of the elements that are set aside. */
    public BadElements badElements() {
        return badElements;
    }

    /** Counts the inputs. */
    public int inputs() {
        return inputs.length;
    }

    /** Gives an element of its own type to the input with this index. */
    @SuppressWarnings("unchecked") // The caller knows the input's type.
    public <T> void push(int input, T element, long timestamp) throws Exception {
        ((WatermarkOperator<T>) inputs[input]).element(element, timestamp);
    }

    /** Does as {@link #push}, and returns the first result that a window gives meanwhile, or null. */
    public <T, R> @Nullable R pushAndTap(int input, T element, long timestamp, WindowStage<?, R, ?, ?> stage)
            throws Exception {
        WindowOperator<?, R, ?, ?> window = operatorOf(stage);
        List<R> results = new ArrayList<>(1);
        window.tap = results::add;
        try {
            push(input, element, timestamp);
        } finally {
            window.tap = null;
        }
        return results.isEmpty() ? null : results.get(0);
    }

    /** Returns a key's values in trailing windows that end at a time. */
    public List<@Nullable Object> trailingValues(WindowStage<?, ?, ?, ?> stage, Object key, long time)
            throws Exception {
        return operatorOf(stage).trailingValues(key, time);
    }

    /** Refuses windows that the flow does not run. Any thread may call it. */
    public void require(WindowStage<?, ?, ?, ?> stage) {
        operatorOf(stage);
    }

    @SuppressWarnings("unchecked") // The operator has the types of its stage.
    private <R> WindowOperator<?, R, ?, ?> operatorOf(WindowStage<?, R, ?, ?> stage) {
        for (WindowOperator<?, ?, ?, ?> window : windows) {
            if (window.stage.equals(stage)) {
                return (WindowOperator<?, R, ?, ?>) window;
            }
        }
        throw new IllegalArgumentException("The windows " + stage.name()
                + " are not among this job's. Define them on its pipeline, before it starts.");
    }

    /** Gives an input a list of elements without timestamps. The list has fast access by index. */
    @SuppressWarnings("unchecked") // The caller knows the input's type.
    public <T> void pushAll(int input, List<? extends T> elements) throws Exception {
        ((WatermarkOperator<T>) inputs[input]).elements(elements);
    }

    /** Lets the windows take the elements that they have deferred. Only a push may come without this before it. */
    public void addDeferred() {
        for (int i = 0; i < windows.size(); i++) {
            windows.get(i).addDeferred();
        }
    }

    /** Tells whether elements are deferred, and this thread alone has ever pushed any such. Any thread may ask. */
    public boolean hasDeferredForThisThread() {
        return windows.stream().anyMatch(WindowOperator::hasDeferredForThisThread);
    }

    /** Raises the watermark of an input. */
    public void advanceWatermark(int input, long watermark) {
        inputs[input].raise(watermark);
    }

    /** Moves the clock, downstream first: a window has then caught up before results from upstream reach it. */
    public void advanceClock(long now) throws Exception {
        for (Operator operator : operators) {
            operator.tick(now);
        }
    }

    /** Makes all streams active, and from now on lets none become idle while an input that feeds it has a backlog. */
    public void goLive(IntPredicate hasBacklog, long now) {
        watermarkers.forEach(watermarker -> watermarker.goLive(hasBacklog, now));
        followWallClock();
    }

    /** From now on, a millisecond of the clock ends before its timers run. */
    public void followWallClock() {
        windows.forEach(window -> window.onWallClock = true);
    }

    /** Says that the job was blocked from the last tick until now, which is no silence. */
    public void listenFrom(long now) {
        for (WatermarkOperator<?> watermarker : watermarkers) {
            watermarker.listenFrom(now);
        }
    }

    /** Makes the idle streams active that an input with a backlog feeds. */
    public void noticeBacklog() {
        watermarkers.forEach(WatermarkOperator::noticeBacklog);
    }

    /** Gives each input its final watermark. */
    public void endInputs() {
        for (WatermarkOperator<?> input : inputs) {
            input.raise(Long.MAX_VALUE);
        }
    }

    /** Tells whether there are inputs besides the named ones, and all of those have had their final watermark. */
    public boolean inputsHaveEnded(List<String> besides) {
        List<WatermarkOperator<?>> others = new ArrayList<>();
        for (int i = 0; i < inputs.length; i++) {
            if (!besides.contains(inputNames.get(i))) {
                others.add(inputs[i]);
            }
        }
        return !others.isEmpty() && others.stream().allMatch(WatermarkOperator::hasEnded);
    }

    /** Ends all inputs, and counts what that leaves unfinished. */
    public void finish() {
        endInputs();
        for (WindowOperator<?, ?, ?, ?> window : windows) {
            window.host.forEachKey(key -> window.progress.unfinished += key.unreported());
        }
    }

    /** Closes the functions that were opened, upstream first, and the hosts. Throws the first exception at the end. */
    public void close() throws Exception {
        Exception first = null;
        while (opened > 0) {
            try {
                operators.get(--opened).close();
            } catch (Exception e) {
                if (first == null) {
                    first = e;
                } else {
                    first.addSuppressed(e);
                }
            }
        }
        closeHosts();
        if (first != null) {
            throw first;
        }
    }

    /** Closes the hosts of a flow that was never opened. */
    public void closeHosts() {
        windows.forEach(window -> window.host.close());
    }

    /** Returns the strategy of each window, in the order in which they were defined. */
    public List<Strategy> strategies() {
        return plans((stage, plan) -> plan.strategy());
    }

    /** Writes the state of each step to an output of its own. */
    public void write(Supplier<CheckpointOutput> outputs) throws IOException {
        for (Stateful step : stateful) {
            step.write(outputs.get());
        }
    }

    /** Reads the state of a step of the {@link PipelineSignature}, into a flow that has had no element. */
    public void read(int step, CheckpointInput in) throws IOException {
        stateful.get(step).read(in);
    }

    /** Lets a step begin without state, at the time of the others. */
    public void startEmpty(int step, long clock) {
        stateful.get(step).startEmpty(clock);
    }

    /** Brings the steps that started empty up to the watermarks of the streams that feed them. */
    public void repeatWatermarks() throws Exception {
        for (Stateful step : stateful) {
            step.repeatWatermark();
        }
    }

    /** Sums one of the counts over the windows. */
    public long sum(ToLongFunction<Progress> count) {
        return windows.stream()
                .mapToLong(window -> count.applyAsLong(window.progress))
                .sum();
    }

    /** Returns the greatest of one of the figures of the windows, or 0. */
    public long max(ToLongFunction<Progress> figure) {
        return windows.stream()
                .mapToLong(window -> figure.applyAsLong(window.progress))
                .max()
                .orElse(0);
    }

    /** Sums the keys with state over the windows. */
    public long liveKeys() {
        return windows.stream().mapToLong(window -> window.host.liveKeys()).sum();
    }

    /** Describes each window by its stage and plan, in the order in which they were defined. */
    public <P> List<P> plans(BiFunction<WindowStage<?, ?, ?, ?>, Plan, P> describe) {
        return windows.stream()
                .map(window -> describe.apply(window.stage, window.plan))
                .toList();
    }

    /** Returns the least of the windows' watermarks. */
    public long watermark() {
        return windows.stream()
                .mapToLong(window -> window.progress.watermark)
                .min()
                .orElse(Long.MIN_VALUE);
    }

    /** Looks into each window, in the order in which they were defined. */
    public List<WindowInspector> inspectors() {
        return windows.stream().map(window -> inspectorOf(window.stage)).toList();
    }

    /** Returns a look into one window definition. */
    public WindowInspector inspectorOf(WindowStage<?, ?, ?, ?> stage) {
        return new WindowInspector(
                operatorOf(stage),
                watermarkers.stream()
                        .filter(each -> stage.in.takesTimeFrom(each.out))
                        .toList());
    }

    /** Returns the name of an input. */
    public String nameOf(int input) {
        return inputNames.get(input);
    }

    /** Returns the watermark of an input. */
    public long watermarkOf(int input) {
        return inputs[input].current();
    }

    /** Tells whether an input is idle. */
    public boolean isIdle(int input) {
        return inputs[input].isIdle();
    }
}
