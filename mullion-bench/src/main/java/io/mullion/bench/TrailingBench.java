package io.mullion.bench;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.LiveJob;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TrailingWindows;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Callback;
import io.mullion.windows.TrailingResult;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Measures trailing windows in the library, each time in a JVM of its own. Argument: a length in seconds, or "latency". */
final class TrailingBench {
    static final int SECONDS = 60;

    private static final int LATENCY_KEYS = 100_000;
    private static final int LATENCY_RATE = 50;

    /** What the workload computes. */
    record SumAndMax(long sum, long max) {}

    private TrailingBench() {}

    static AggregateFunction<Event, ?, SumAndMax> function() {
        return Aggregates.combine(
                Aggregates.<Event>sumLong(event -> event.value),
                Aggregates.<Event>maxLong(event -> event.value),
                SumAndMax::new);
    }

    static FlinkWindows.Result resultOf(TrailingResult<Event, SumAndMax> result) {
        return new FlinkWindows.Result(
                result.element().key,
                result.timestamp(),
                result.value().max(),
                result.value().sum());
    }

    /** Prints the speed with windows ten times as full, as a share of that with the usual ones. */
    static void compareFullness() throws IOException, InterruptedException {
        Map<String, String> usual = Fork.measure(TrailingBench.class, SECONDS);
        Map<String, String> full = Fork.measure(TrailingBench.class, 10 * SECONDS);
        System.out.printf(
                Locale.ROOT,
                "ratio trailing-full %.2f of trailing (with gc %.2f)%n",
                Bench.ratio("events/s", full, usual),
                Bench.ratio("with-gc", full, usual));
    }

    public static void main(String[] args) throws Exception {
        if (args[0].equals("latency")) {
            latency();
        } else {
            throughput(Integer.parseInt(args[0]));
        }
    }

    private static void throughput(int seconds) throws Exception {
        Workload base = Workload.SLIDE_60;
        var feed = new EventFeed(Case.of(base), base.events / SECONDS * seconds);
        int lead = base.lead / SECONDS * seconds;
        System.gc();
        pass(feed, seconds, lead);
        List<Throughput.Pass> passes = Throughput.repeat(() -> pass(feed, seconds, lead));
        passes.sort(Comparator.comparingLong(Throughput.Pass::cpuNanos));
        Throughput.Pass median = passes.get(passes.size() / 2);
        double events = feed.events.length - lead;
        System.out.printf(
                Locale.ROOT,
                "mullion trailing-%ds events/s=%.0f %s with-gc=%.0f bytes/event=%.1f%n",
                seconds,
                events * 1e9 / median.cpuNanos(),
                median.outcome(),
                events * 1e9 / (median.cpuNanos() + median.gcNanos()),
                median.allocated() / events);
    }

    static Throughput.Pass pass(EventFeed feed, int seconds, int lead) throws Exception {
        var results = new Checksum();
        var pipeline = Pipeline.create();
        Input<Event> input = MullionEngine.inputOf(pipeline);
        input.keyBy(event -> event.key)
                .trailing(TrailingWindows.of(Duration.ofSeconds(seconds)))
                .aggregate(function())
                .forEach(result -> resultOf(result).addTo(results));
        try (Job job = pipeline.start()) {
            return Throughput.pass(
                    MullionEngine.operatorOf(job, input, false),
                    results,
                    feed,
                    new PassLength(lead, feed.events.length));
        }
    }

    /** Times each answer by the wall clock, pauses included, once a day of events has filled the windows. */
    private static void latency() throws Exception {
        var pipeline = Pipeline.create();
        Input<Event> input = MullionEngine.inputOf(pipeline);
        var answers = input.keyBy(event -> event.key)
                .trailing(TrailingWindows.of(ofMinutes(10), ofHours(1), ofHours(24))
                        .immediate(ofMinutes(1)))
                .aggregate(function());
        String plain;
        try (Job job = pipeline.start()) {
            plain = timeAnswers(
                    "job",
                    event -> job.push(input, event),
                    event -> job.answer(input, event, answers),
                    time -> job.advanceWatermark(input, time));
        }
        try (LiveJob job = pipeline.startLive(JobOptions.defaults())) {
            System.out.println("mullion trailing-latency" + plain
                    + timeAnswers(
                            "live",
                            event -> job.push(input, event),
                            event -> job.answer(input, event, answers).join(),
                            time -> job.advanceWatermark(input, time)));
        }
    }

    private static String timeAnswers(
            String name, Callback<Event> push, Callback<Event> answer, Callback<Long> watermark) throws Exception {
        var generator = new EventGenerator(LATENCY_KEYS, LATENCY_RATE);
        long[] nanos = new long[500_000];
        for (int i = -LATENCY_RATE * 86_400; i < nanos.length; i++) {
            generator.next();
            var event = new Event();
            event.key = (long) generator.key;
            event.value = generator.value;
            event.timestamp = generator.timestamp;
            long start = System.nanoTime();
            // The last of those that fill the windows warm the path of answers up.
            (i < -nanos.length / 5 ? push : answer).accept(event);
            nanos[Math.max(0, i)] = System.nanoTime() - start;
            if (i % LATENCY_RATE == 0) {
                watermark.accept(event.timestamp - 1);
            }
        }
        return Latency.summary(name, nanos);
    }
}
