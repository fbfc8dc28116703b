package io.mullion.bench;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.legacy.SinkFunction;
import org.apache.flink.streaming.api.functions.source.legacy.SourceFunction;
import org.apache.flink.streaming.api.watermark.Watermark;

/**
 * Times one engine's window in a whole local Flink job, by the wall clock, and prints the median pass. Each pass must give
 * the results of Mullion's heap host. Arguments: the engine, the case, and a folder.
 */
@SuppressWarnings("deprecation") // The old source and sink are the cheapest, which leaves the most to the window.
final class JobThroughput {
    private static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(1);
    private static final long MEASURE_NANOS = 15_000_000_000L;
    private static final int MOST_PASSES = 8;

    /** What the job's source and sink share with this class. They run in this JVM. */
    private static final AtomicReference<Pass> CURRENT = new AtomicReference<>();

    private static final class Pass {
        final EventFeed feed;
        final Span span;
        final Checksum results = new Checksum();
        long start;
        long nanos;

        Pass(EventFeed feed, Span span) {
            this.feed = feed;
            this.span = span;
        }

        /** The time runs between the watermarks after the lead and after the last event, as they leave the window. */
        void note(long watermark) {
            if (start == 0 && watermark >= feed.watermarks[span.lead() / EventFeed.BATCH - 1]) {
                start = System.nanoTime();
            }
            if (nanos == 0 && watermark >= feed.watermarks[span.events() / EventFeed.BATCH - 1]) {
                nanos = System.nanoTime() - start;
            }
        }
    }

    private JobThroughput() {}

    public static void main(String[] args) throws Exception {
        boolean mullion = args[0].equals("mullion");
        JobCase timed = JobCase.named(args[1]).orElseThrow();
        Span span = timed.span(mullion);
        Case plain = Case.of(timed.workload());
        EventFeed feed = new EventFeed(plain, span.events());
        String expected = timed.backend() == JobCase.Backend.TRAILING
                ? TrailingBench.pass(feed, TrailingBench.SECONDS, 0).outcome()
                : onHeap(plain, feed);

        List<Long> times = new ArrayList<>();
        for (long start = System.nanoTime();
                times.isEmpty() || (System.nanoTime() - start < MEASURE_NANOS && times.size() < MOST_PASSES); ) {
            Pass pass = new Pass(feed, span);
            CURRENT.set(pass);
            run(mullion, timed, Path.of(args[2]));
            if (!pass.results.toString().equals(expected)) {
                throw new IllegalStateException("A pass gave " + pass.results + ", but the heap " + expected + ".");
            }
            times.add(pass.nanos);
        }
        // The first half of the passes warm up. A single one is so long that its lead has done that.
        List<Long> warm = times.stream().skip(times.size() / 2).sorted().toList();
        System.out.printf(
                Locale.ROOT,
                "%s %s events/s=%.0f %s passes=%d%n",
                args[0],
                timed,
                (span.events() - span.lead()) * 1e9 / warm.get((warm.size() - 1) / 2),
                expected,
                warm.size());
    }

    private static String onHeap(Case of, EventFeed feed) throws Exception {
        Checksum results = new Checksum();
        MeasuredEngine.Operator operator = new MullionEngine().open(of, results);
        feed.play(operator, 0, feed.events.length);
        operator.finish();
        return results.toString();
    }

    private static void run(boolean mullion, JobCase of, Path folder) throws Exception {
        Configuration settings = of.isOnDisk() ? FlinkRocksDb.settings(folder, of.workload()) : new Configuration();
        settings.set(StateBackendOptions.STATE_BACKEND, of.isOnDisk() ? "rocksdb" : "hashmap")
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, CHECKPOINT_INTERVAL)
                .set(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS, CHECKPOINT_INTERVAL)
                .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, folder.toUri().toString())
                .set(CheckpointingOptions.INCREMENTAL_CHECKPOINTS, true)
                .set(PipelineOptions.OBJECT_REUSE, true)
                .set(RestartStrategyOptions.RESTART_STRATEGY, "none");
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.createLocalEnvironment(1, settings);
        DataStream<Event> events = environment.addSource(new Source(), Types.POJO(Event.class));
        DataStream<FlinkWindows.Result> results = switch (of.backend()) {
            case TRAILING -> mullion ? JobWindows.trailing(events) : JobWindows.over(events);
            case SQL -> JobWindows.sql(events, of.workload());
            default -> mullion ? JobWindows.mullion(events, of) : JobWindows.flink(events, of.workload());
        };
        results.addSink(new Sink());
        environment.execute();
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

    private static final class Sink implements SinkFunction<FlinkWindows.Result> {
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
