package io.mullion;

import io.mullion.codec.Codec;
import io.mullion.internal.checkpoint.CheckpointStore;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.flow.Flow;
import io.mullion.internal.flow.PipelineSignature;
import io.mullion.internal.flow.Port;
import io.mullion.internal.flow.Stage;
import io.mullion.internal.flow.Stages;
import io.mullion.internal.flow.WindowStage;
import io.mullion.internal.plan.Strategy;
import io.mullion.internal.seam.HostFactory;
import io.mullion.state.CheckpointException;
import io.mullion.time.WatermarkStrategy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Says what is done with some inputs. Define its streams, then {@link #start} a job and push elements into that.
 *
 * <p>A pipeline can start any number of jobs. Each has its own state, but they share the functions and callbacks. A
 * function that uses its runtime context can be open in only one at a time.
 */
public final class Pipeline {
    private final List<Stage> stages = new ArrayList<>();
    private final Set<String> inputNames = new LinkedHashSet<>();

    private final List<Consumer<Codecs>> registrations = new ArrayList<>();
    private final Map<Class<?>, Codec<?>> classCodecs = new LinkedHashMap<>();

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
        Port<T> port = Port.ofInput(inputNames.size() - 1);
        add(Stages.input(name, strategy, port));
        return new Input<>(this, port, name, inputNames.size() - 1);
    }

    /**
     * Lets checkpoints and state on disk hold values of a class, and of the classes of its fields. This is needed only
     * where no function's signature, state descriptor or field leads to the class, as for a subclass.
     */
    public void registerType(Class<?> type) {
        Objects.requireNonNull(type, "type");
        registrations.add(codecs -> codecs.register(type, null));
    }

    /** Stores the values of a class and its subclasses by a codec, wherever they are: in keys, accumulators or fields. */
    public <T> void registerType(Class<T> type, Codec<T> codec) {
        Objects.requireNonNull(type, "type");
        Objects.requireNonNull(codec, "codec");
        registrations.add(codecs -> codecs.register(type, codec));
        classCodecs.put(type, codec);
    }

    /**
     * Lets a class that was renamed or moved read what checkpoints hold under its former name. That also covers the
     * classes nested in it. It is needed until the job has taken a checkpoint, and has no effect while the pipeline
     * also has a class of the former name.
     *
     * @param formerName as {@link Class#getName} gave it, such as {@code com.shop.Carts$Total}
     */
    public void registerFormerName(Class<?> type, String formerName) {
        Objects.requireNonNull(type, "type");
        Objects.requireNonNull(formerName, "formerName");
        registrations.add(codecs -> codecs.registerFormerName(type, formerName));
    }

    /** Returns the codecs that have been registered for classes so far. */
    Map<Class<?>, Codec<?>> classCodecs() {
        return new LinkedHashMap<>(classCodecs);
    }

    void add(Stage stage) {
        stages.add(stage);
    }

    /** Returns the names of the inputs, in the order in which they were added. */
    public List<String> inputNames() {
        return List.copyOf(inputNames);
    }

    /** Says what each window definition does and how a new job would run it, in the order in which they were defined. */
    public List<WindowPlan> plans() {
        List<WindowPlan> plans = new ArrayList<>();
        for (Stage stage : stages) {
            if (stage instanceof WindowStage<?, ?, ?, ?> window) {
                plans.add(WindowPlan.of(window, window.plan()));
            }
        }
        return List.copyOf(plans);
    }

    /** Starts a job with its state on the heap. Streams that are defined afterwards are no part of it. */
    public Job start() {
        return start(JobOptions.defaults());
    }

    /**
     * Starts a job. If the options name a checkpoint storage, it starts from the newest checkpoint there.
     *
     * @throws JobFailedException if a function fails to open
     * @throws CheckpointException if that checkpoint is damaged, in use, or from another definition
     */
    public Job start(JobOptions options) {
        options.requireConsistent();
        CheckpointStore store = options.checkpoints();
        if (store == null) {
            HostFactory hosts = options.newHosts();
            Codecs codecs = hosts.newCodecs();
            if (codecs != null) {
                declareTo(codecs);
            }
            return Job.start(this, wire(options, hosts, codecs, Map.of()), null);
        }
        Checkpointer checkpointer = new Checkpointer(
                store.open(),
                options.discardable(),
                this::declareTo,
                (codecs, stored) -> wire(options, options.newHosts(), codecs, stored));
        return Job.start(this, checkpointer.flow(), checkpointer);
    }

    /** Starts a job that many threads can feed, with the default {@link LiveOptions}. */
    public LiveJob startLive(JobOptions options) {
        return startLive(options, LiveOptions.defaults());
    }

    /**
     * Starts a job that many threads can feed, on a thread of its own. It starts and fails as {@link #start(JobOptions)}
     * does.
     *
     * @throws CheckpointException also if the newest checkpoint is that of a drained job
     */
    public LiveJob startLive(JobOptions options, LiveOptions live) {
        return LiveJob.start(this, options, live);
    }

    private PipelineSignature declareTo(Codecs codecs) {
        registrations.forEach(registration -> registration.accept(codecs));
        return new PipelineSignature(stages, codecs);
    }

    private Flow wire(JobOptions options, HostFactory hosts, @Nullable Codecs codecs, Map<Stage, Strategy> stored) {
        return new Flow(stages, hosts, codecs, options.isGeneralOnly(), stored, options.newBadElements());
    }
}
