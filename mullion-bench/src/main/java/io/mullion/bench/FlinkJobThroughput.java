package io.mullion.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.legacy.SinkFunction;
import org.apache.flink.streaming.api.functions.source.legacy.SourceFunction;
import org.apache.flink.streaming.api.watermark.Watermark;

/**
 * Times one engine's window in a whole local Flink job, by the wall clock, and prints the median pass. Each pass must give
 * the results of Mullion's heap host. Where the job has a baseline, which is the same job without a window, the two take turns, so that both meet
 * the same noise. Arguments: the engine, the case, and a folder.
 */
@SuppressWarnings("deprecation") // The old source and sink are the cheapest, which leaves the most to the window.
final class FlinkJobThroughput {
    private static final long MEASURE_NANOS = 15_000_000_000L;
    private static final int MOST_PASSES = 14;

    /** What the job's source and sink share with this class. They run in this JVM. */
    private static final AtomicReference<Pass> CURRENT = new AtomicReference<>();

    private static final class Pass {
        final EventFeed feed;
        final PassLength length;
        final Checksum results = new Checksum();
        long start;
        long nanos;

        /** For each checkpoint of the timed part, the time from the watermark before it to the one after it. */
        final List<Long> pauses = new ArrayList<>();

        long lastWatermark;
        boolean checkpointed;

        Pass(EventFeed feed, PassLength length) {
            this.feed = feed;
            this.length = length;
        }

        /** The time runs between the watermarks after the lead and after the last event, as they leave the window. */
        void note(long watermark) {
            long now = System.nanoTime();
            if (checkpointed && start != 0 && nanos == 0) {
                pauses.add(now - lastWatermark);
            }
            checkpointed = false;
            lastWatermark = now;
            if (start == 0 && watermark >= feed.watermarks[length.lead() / EventFeed.BATCH - 1]) {
                start = now;
            }
            if (nanos == 0 && watermark >= feed.watermarks[length.events() / EventFeed.BATCH - 1]) {
                nanos = now - start;
            }
        }
    }

    private FlinkJobThroughput() {}

    public static void main(String[] args) throws Exception {
        boolean mullion = args[0].equals("mullion");
        FlinkJobCase timed = FlinkJobCase.named(args[1]).orElseThrow();
        PassLength length = timed.length(mullion);
        Case plain = Case.of(timed.workload());
        EventFeed feed = new EventFeed(plain, length.events());
        String expected = timed.backend() == FlinkJobCase.Backend.TRAILING
                ? TrailingBench.pass(feed, TrailingBench.SECONDS, 0).outcome()
                : onHeap(plain, feed);

        Path folder = Path.of(args[2]);
        boolean withBaseline = mullion && timed.hasBaseline();
        long measureNanos = withBaseline ? 3 * MEASURE_NANOS : MEASURE_NANOS;
        List<Pass> passes = new ArrayList<>();
        List<Pass> baselines = new ArrayList<>();
        for (long start = System.nanoTime();
                passes.isEmpty() || (System.nanoTime() - start < measureNanos && passes.size() < MOST_PASSES); ) {
            passes.add(pass(feed, length, expected, timed, folder, events -> window(events, mullion, timed)));
            if (withBaseline) {
                baselines.add(pass(feed, length, bareOutcome(feed), timed, folder, FlinkJobWindows::bare));
            }
        }
        double events = length.events() - length.lead();
        long nanos = medianNanos(passes);
        StringBuilder line = new StringBuilder(String.format(
                Locale.ROOT,
                "%s %s events/s=%.0f %s passes=%d",
                args[0],
                timed,
                events * 1e9 / nanos,
                expected,
                warm(passes).size()));
        List<Long> pauses = warm(passes).stream()
                .flatMap(pass -> pass.pauses.stream())
                .sorted()
                .toList();
        if (!pauses.isEmpty()) {
            line.append(String.format(
                    Locale.ROOT,
                    " checkpoints=%d median-pause-ms=%.1f longest-pause-ms=%.1f",
                    pauses.size(),
                    pauses.get(pauses.size() / 2) / 1e6,
                    pauses.get(pauses.size() - 1) / 1e6));
        }
        if (withBaseline) {
            double bare = (double) medianNanos(baselines);
            line.append(
                    String.format(Locale.ROOT, " bare-events/s=%.0f share=%.2f", events * 1e9 / bare, bare / nanos));
        }
        System.out.println(line);
    }

    /** The first half of the passes warm up. A single one is so long that its lead has done that. */
    private static List<Pass> warm(List<Pass> passes) {
        return passes.subList(passes.size() / 2, passes.size());
    }

    private static long medianNanos(List<Pass> passes) {
        long[] times =
                warm(passes).stream().mapToLong(pass -> pass.nanos).sorted().toArray();
        return times[(times.length - 1) / 2];
    }

    private static String bareOutcome(EventFeed feed) {
        Checksum results = new Checksum();
        Arrays.stream(feed.events)
                .filter(FlinkJobWindows::passesBare)
                .forEach(event -> results.add(event.key, 0, 0, event.value));
        return results.toString();
    }

    private static String onHeap(Case of, EventFeed feed) throws Exception {
        Checksum results = new Checksum();
        MeasuredEngine.Operator operator = new MullionEngine().open(of, results);
        feed.play(operator, 0, feed.events.length);
        operator.finish();
        return results.toString();
    }

    private static DataStream<FlinkWindows.Result> window(DataStream<Event> events, boolean mullion, FlinkJobCase of) {
        return switch (of.backend()) {
            case TRAILING -> mullion ? FlinkJobWindows.trailing(events) : FlinkJobWindows.over(events);
            case SQL -> FlinkJobWindows.sql(events, of.workload());
            default -> mullion ? FlinkJobWindows.mullion(events, of) : FlinkJobWindows.flink(events, of.workload());
        };
    }

    private static Pass pass(
            EventFeed feed,
            PassLength length,
            String expected,
            FlinkJobCase of,
            Path folder,
            Function<DataStream<Event>, DataStream<FlinkWindows.Result>> step)
            throws Exception {
        Pass pass = new Pass(feed, length);
        CURRENT.set(pass);
        Configuration settings = of.isOnDisk() ? FlinkRocksDb.settings(folder, of.workload()) : new Configuration();
        settings.set(StateBackendOptions.STATE_BACKEND, of.isOnDisk() ? "rocksdb" : "hashmap")
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, of.checkpointInterval())
                .set(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS, of.checkpointInterval())
                .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, folder.toUri().toString())
                .set(CheckpointingOptions.INCREMENTAL_CHECKPOINTS, true)
                .set(PipelineOptions.OBJECT_REUSE, true)
                .set(RestartStrategyOptions.RESTART_STRATEGY, "none");
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.createLocalEnvironment(1, settings);
        step.apply(environment.addSource(new Source(), Types.POJO(Event.class))).addSink(new Sink());
        environment.execute();
        if (!pass.results.toString().equals(expected)) {
            throw new IllegalStateException("A pass gave " + pass.results + ", and not " + expected + ".");
        }
        return pass;
    }

    private static Pass current() {
        return Objects.requireNonNull(CURRENT.get());
    }

    private static final class Source implements SourceFunction<Event> {
        @Override
        public void run(SourceContext<Event> context) {
            EventFeed feed = current().feed;
            for (int at = 0; at < feed.events.length; at += EventFeed.BATCH) {
                synchronized (context.getCheckpointLock()) {
                    for (int i = at; i < at + EventFeed.BATCH; i++) {
                        context.collectWithTimestamp(feed.events[i], feed.events[i].timestamp);
                    }
                    context.emitWatermark(new Watermark(feed.watermarks[at / EventFeed.BATCH]));
                }
            }
        }

        @Override
        public void cancel() {}
    }

    private static final class Sink implements SinkFunction<FlinkWindows.Result>, CheckpointedFunction {
        @Override
        public void initializeState(FunctionInitializationContext context) {}

        /** The sink is chained to the window, so it hears of each checkpoint on the window's thread. */
        @Override
        public void snapshotState(FunctionSnapshotContext context) {
            current().checkpointed = true;
        }

        @Override
        public void invoke(FlinkWindows.Result result, Context context) {
            result.addTo(current().results);
        }

        @Override
        public void writeWatermark(org.apache.flink.api.common.eventtime.Watermark watermark) {
            current().note(watermark.getTimestamp());
        }
    }
}
