package io.mullion.connect;

import io.mullion.BadElement;
import io.mullion.DataStream;
import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.internal.util.CheckpointSchedule;
import io.mullion.internal.util.Times;
import io.mullion.time.WatermarkStrategy;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Joins sources and sinks to a pipeline, and runs it: each source's elements count once, and each sink can show every
 * result once, however often the process crashes.
 *
 * <pre>{@code
 * var pipeline = Pipeline.create();
 * var connect = Connect.to(pipeline);
 * var clicks = connect.read("clicks", source, WatermarkStrategy.forBoundedOutOfOrderness(ofSeconds(5)));
 * var counts = clicks.keyBy(Click::page).window(TumblingEventTimeWindows.of(ofMinutes(1))).aggregate(Aggregates.count());
 * connect.write("counts", counts.firings(), sink);
 * connect.run(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder)));
 * }</pre>
 *
 * <p>A {@code Connect} serves one run, on the thread that calls {@link #run}. Only {@link #stop} may be called from other
 * threads. Positions are stored under the names of their sources and sinks, so keep those names from one version of a
 * program to the next.
 */
public final class Connect {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9._-]{1,100}");

    final Pipeline pipeline;
    final List<ConnectedSource<?>> sources = new ArrayList<>();
    final List<ConnectedSink<?>> sinks = new ArrayList<>();
    final StopRequest stop = new StopRequest();

    @Nullable
    ConnectedSink<BadElement> badElements;

    @Nullable
    Function<Job, Map<String, String>> takeOver;

    Duration interval = CheckpointSchedule.DEFAULT_INTERVAL;
    boolean once;
    BiConsumer<Level, String> log =
            (level, message) -> System.getLogger(Connect.class.getName()).log(level, message);

    private final Set<String> names = new HashSet<>();
    private boolean started;

    private Connect(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    /** Starts to connect a pipeline. All its inputs must come from {@link #read}, or the run is refused. */
    public static Connect to(Pipeline pipeline) {
        return new Connect(Objects.requireNonNull(pipeline, "pipeline"));
    }

    /**
     * Adds an input that a source feeds. Each partition gets its own generator from the strategy. As in Flink, a silent
     * partition holds the watermark back unless the strategy has {@link WatermarkStrategy#withIdleness}.
     *
     * @param name up to 100 letters, digits, dots, hyphens and underscores
     */
    public <T> Input<T> read(String name, Source<T> source, WatermarkStrategy<T> strategy) {
        Objects.requireNonNull(source, "source");
        Objects.requireNonNull(strategy, "strategy");
        var connected = new ConnectedSource<>(claim(name), source, strategy, pipeline);
        sources.add(connected);
        return connected.input;
    }

    /** Gives a stream to a sink. */
    public <T> void write(String name, DataStream<T> stream, Sink<? super T> sink) {
        Objects.requireNonNull(stream, "stream");
        ConnectedSink<T> connected = addSink(name, sink);
        stream.forEachTimestamped(connected::write);
    }

    /**
     * Sends bad elements to a sink, so that they do not fail the job. An element is bad if its source cannot decode it,
     * or if its timestamp assigner or key selector throws. The sink replaces any handler of {@link
     * JobOptions#withBadElements}, and the metric {@code mullion.elements.bad} counts the elements as before.
     */
    public void writeBadElements(String name, Sink<? super BadElement> sink) {
        if (badElements != null) {
            throw new IllegalStateException(
                    "Bad elements already go to \"" + badElements.name + "\". Give them one sink.");
        }
        badElements = addSink(name, sink);
    }

    private <T> ConnectedSink<T> addSink(String name, Sink<? super T> sink) {
        Objects.requireNonNull(sink, "sink");
        var connected = new ConnectedSink<T>(claim(name), sink);
        sinks.add(connected);
        return connected;
    }

    private String claim(String name) {
        requireNotStarted();
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("\"" + name + "\" cannot name a source or a sink. Use up to 100 ASCII"
                    + " letters, digits, dots, hyphens and underscores.");
        }
        // A name may be part of a file's, and some file systems ignore case.
        if (!names.add(name.toLowerCase(Locale.ROOT))) {
            throw new IllegalArgumentException(
                    "There is already a source or a sink \"" + name + "\". Give each its own name.");
        }
        return name;
    }

    /**
     * Sets the pause between two checkpoints. The default is 10 seconds. If a checkpoint takes longer than the pause,
     * the next pause lasts as long as that checkpoint did. A job that has not changed takes no checkpoint.
     */
    public Connect checkpointEvery(Duration pause) {
        requireNotStarted();
        interval = Duration.ofMillis(Times.positive(pause, "The checkpoint interval"));
        return this;
    }

    /**
     * Makes the run read what the sources have gained since the last one, take a checkpoint with the open windows left
     * open, and return. It needs a checkpoint folder.
     */
    public Connect once() {
        requireNotStarted();
        once = true;
        return this;
    }

    /** Makes the run stop, as by {@link #stop}, when a condition holds. It is tested after each round of polls. */
    public Connect stopWhen(BooleanSupplier condition) {
        requireNotStarted();
        stop.alsoWhen(Objects.requireNonNull(condition, "condition"));
        return this;
    }

    /** Sends the messages of the runner and its connectors here, and not to {@link System#getLogger}. */
    public Connect logTo(BiConsumer<Level, String> messages) {
        requireNotStarted();
        log = Objects.requireNonNull(messages, "messages");
        return this;
    }

    /**
     * Lets the run go on from a checkpoint that a plain or live job took, which is otherwise refused.
     *
     * @param translation is given the restored job, and returns its position as the runner would have stored it. Each
     *     entry of a connector's own position is called {@code source/NAME/KEY} or {@code sink/NAME/KEY} there
     */
    public Connect takeOver(Function<Job, Map<String, String>> translation) {
        requireNotStarted();
        takeOver = Objects.requireNonNull(translation, "translation");
        return this;
    }

    /**
     * Runs the job, from its newest checkpoint if it has one. It returns when the run has been stopped, or when all
     * sources have ended and all windows have fired. A job that has finished in an earlier run reads nothing.
     *
     * @throws ConnectorException if a source or a sink fails with a checked exception. An unchecked one is thrown as it is
     * @throws io.mullion.JobFailedException if a function, an element or the writing of a result fails the job
     * @throws io.mullion.state.CheckpointException if a checkpoint cannot be taken or resumed from
     */
    public void run(JobOptions options) {
        try (ConnectedJob job = start(options)) {
            if (job.isFinished()) {
                log.accept(
                        Level.INFO,
                        "The job in " + options.checkpointFolder().orElseThrow()
                                + " has already finished, so nothing is read. Delete that folder to start again."
                                + CheckpointCoordinator.STARTING_AGAIN);
            }
            if (job.readToEnd()) {
                job.finish();
            }
        } catch (CancellationException e) {
            if (!stop.isRequested()) {
                throw e;
            }
            log.accept(Level.INFO, String.valueOf(e.getMessage()));
        }
    }

    /**
     * Starts the job and opens all sources and sinks, for a caller that wants the steps of {@link #run} one by one. This and
     * each later step throw a {@link CancellationException} if a stop makes a connector give up a wait.
     */
    public ConnectedJob start(JobOptions options) {
        requireNotStarted();
        if (sources.isEmpty()) {
            throw new IllegalStateException("There is nothing to read. Add a source with read.");
        }
        for (String input : pipeline.inputNames()) {
            if (sources.stream().noneMatch(source -> source.name.equals(input))) {
                throw new IllegalStateException("No source feeds the input \"" + input
                        + "\", so it would hold its windows open. Add it with read, and not with Pipeline.input.");
            }
        }
        if (once && options.checkpointFolder().isEmpty()) {
            throw new IllegalArgumentException(
                    "A run that reads once leaves its open windows to the next, so it needs a"
                            + " checkpoint folder. Give it one with JobOptions.withCheckpoints.");
        }
        started = true;
        return ConnectedJob.start(this, options);
    }

    /**
     * Asks the run to stop. The run takes a last checkpoint, and leaves its windows open.
     *
     * <p>On any other thread than that of the run, this waits until the run has stopped. So it suits a shutdown hook,
     * provided that nothing in the job calls {@code System.exit}. If the run has not started yet, this returns at once,
     * and the run later stops after at most one round of polls.
     */
    public void stop() {
        stop.requestAndWait();
    }

    private void requireNotStarted() {
        if (started) {
            throw new IllegalStateException(
                    "This Connect has been started. Build another, with a new pipeline, for each run.");
        }
    }
}
