package io.mullion;

import io.mullion.internal.flow.Flow;
import io.mullion.internal.flow.Port;
import io.mullion.internal.flow.Stage;
import io.mullion.internal.flow.Stages;
import io.mullion.time.WatermarkStrategy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Says what is done with some inputs. Define its streams, then {@link #start} a job and push elements into that.
 *
 * <p>A pipeline can start any number of jobs. Each has its own state, but they share the functions and callbacks. A
 * function that uses its runtime context can be open in only one at a time.
 */
public final class Pipeline {
    private final List<Stage> stages = new ArrayList<>();
    private final Set<String> inputNames = new HashSet<>();

    private Pipeline() {}

    /** Returns a pipeline without streams. */
    public static Pipeline create() {
        return new Pipeline();
    }

    /** Adds an input whose timestamps are pushed with its elements, and whose watermark is moved by hand. */
    public <T> Input<T> input(String name) {
        return input(name, WatermarkStrategy.noWatermarks());
    }

    /** Adds an input whose timestamps and watermarks come from a strategy. */
    public <T> Input<T> input(String name, WatermarkStrategy<T> strategy) {
        Objects.requireNonNull(strategy, "strategy");
        if (!inputNames.add(Objects.requireNonNull(name, "name"))) {
            throw new IllegalArgumentException("There is already an input \"" + name + "\". Give each its own name.");
        }
        Port<T> port = new Port<>();
        add(Stages.input(strategy, port));
        return new Input<>(this, port, name, inputNames.size() - 1);
    }

    void add(Stage stage) {
        stages.add(stage);
    }

    /** Starts a job with its state on the heap. Streams that are defined afterwards are no part of it. */
    public Job start() {
        return start(JobOptions.defaults());
    }

    /**
     * Starts a job.
     *
     * @throws JobFailedException if a function fails to open
     */
    public Job start(JobOptions options) {
        return Job.start(this, new Flow(stages, options.hosts(), options.isGeneralOnly()));
    }
}
