package io.mullion.checkpoint;

import static io.mullion.checkpoint.Sums.builtIn;
import static io.mullion.checkpoint.Sums.ms;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.DataStream;
import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.KeyedStream;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.WindowedStream;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.CalendarWindows;
import io.mullion.assigners.CumulativeWindows;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.ProcessingTimeSessionWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TrailingWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.evictors.DeltaEvictor;
import io.mullion.evictors.TimeEvictor;
import io.mullion.functions.JoinFunction;
import io.mullion.time.WatermarkStrategy;
import io.mullion.triggers.CompositeTrigger;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import io.mullion.triggers.ContinuousProcessingTimeTrigger;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.DeltaTrigger;
import io.mullion.triggers.EventTimeTrigger;
import io.mullion.triggers.ProcessingTimeoutTrigger;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.TimeWindow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A checkpoint in format version 2 with the built-in assigners, triggers, evictors, aggregates and watermark generators,
 * and with joins and rankings. It pins their stored ids as well as their state. If this fails, mend the code, and never the
 * fixture or this pipeline.
 */
class BuiltInsFixtureTest {
    private static final Path FIXTURE = Path.of("src/test/resources/fixtures-2/BUILT_INS");
    private static final int STORED = 25;
    private static final int ALL = 60;

    private final Pipeline pipeline = Pipeline.create();
    private final Input<Reading> input = pipeline.input(
            "readings",
            WatermarkStrategy.<Reading>forBoundedOutOfOrderness(ms(4))
                    .withMaxJump(ms(50))
                    .withIdleness(ms(500))
                    .withIdleAdvance(ms(100)));
    private final KeyedStream<Reading, String> keyed = input.keyBy(Reading::key);

    /** By the uid of their window. */
    private final Map<String, List<String>> results = new LinkedHashMap<>();

    BuiltInsFixtureTest() {
        assigners();
        triggers();
        evictors();
        aggregates();
        trailingWindows();
        joinsAndRankings();
    }

    private void collect(String uid, DataStream<?> stream) {
        List<String> own = new ArrayList<>();
        results.put(uid, own);
        stream.forEach(result -> own.add(String.valueOf(result)));
    }

    private void add(String uid, WindowResults<?, ?, ?> window) {
        collect(uid, window.uid(uid).firings());
    }

    private void sum(String uid, WindowedStream<Reading, String, ?> window) {
        add(uid, window.aggregate(builtIn()));
    }

    private WindowedStream<Reading, String, TimeWindow> tumbling() {
        return keyed.window(TumblingEventTimeWindows.of(ms(20)));
    }

    private void assigners() {
        var weeks = CalendarWindows.of(CalendarWindows.Unit.WEEK, 2, ZoneId.of("Asia/Tokyo"))
                .withWeekStart(DayOfWeek.SUNDAY)
                .withOffset(ms(30));
        sum("weeks", keyed.window(weeks));
        sum("cumulative", keyed.window(CumulativeWindows.of(ms(40), ms(10), ms(3))));
        sum(
                "cumulative days",
                keyed.window(CumulativeWindows.of(
                        CalendarWindows.of(CalendarWindows.Unit.DAY, ZoneId.of("UTC")), Duration.ofHours(6))));
        sum("tumbling by clock", keyed.window(TumblingProcessingTimeWindows.of(ms(20), ms(3))));
        sum("sliding by clock", keyed.window(SlidingProcessingTimeWindows.of(ms(20), ms(5))));
        sum(
                "limited sessions",
                keyed.window(EventTimeSessionWindows.withGap(ms(9)).withMaxLength(ms(30))));
        sum("dynamic sessions", keyed.window(EventTimeSessionWindows.withDynamicGap((Reading r) -> 5 + r.value() % 7)));
        sum("sessions by clock", keyed.window(ProcessingTimeSessionWindows.withGap(ms(5))));
        sum(
                "dynamic sessions by clock",
                keyed.window(ProcessingTimeSessionWindows.withDynamicGap((Reading r) -> 3 + r.value() % 4)));
        sum("expiry by clock", keyed.countWindow(7).flushUnfinished().expireByClockAfter(ms(15)));
    }

    private void triggers() {
        sum("continuous", tumbling().trigger(ContinuousEventTimeTrigger.of(ms(6))));
        sum("continuous by clock", tumbling().trigger(ContinuousProcessingTimeTrigger.of(ms(6))));
        sum("delta", tumbling().trigger(DeltaTrigger.of(10, BuiltInsFixtureTest::distance)));
        sum("purging", tumbling().trigger(PurgingTrigger.of(CountTrigger.of(2))));
        sum("timeout", tumbling().trigger(ProcessingTimeoutTrigger.of(EventTimeTrigger.create(), ms(7))));
        sum("any of", tumbling().trigger(CompositeTrigger.anyOf(CountTrigger.of(3), EventTimeTrigger.create())));
        sum(
                "early and late",
                tumbling()
                        .allowedLateness(ms(10))
                        .trigger(WindowEndTrigger.inEventTime()
                                .withEarlyFirings(3)
                                .withLateFirings(2)));
        sum("early by clock", tumbling().trigger(WindowEndTrigger.inEventTime().withEarlyFiringsByClock(ms(6))));
        sum("never", keyed.window(GlobalWindows.create()).flushUnfinished());
    }

    private static double distance(Reading a, Reading b) {
        return (double) Math.abs(a.value() - b.value());
    }

    private void evictors() {
        sum("evict by delta", tumbling().evictor(DeltaEvictor.of(60, BuiltInsFixtureTest::distance)));
        sum("evict afterwards", tumbling().trigger(CountTrigger.of(2)).evictor(TimeEvictor.of(ms(5), true)));
    }

    private void aggregates() {
        add(
                "numbers",
                tumbling()
                        .aggregate(Aggregates.<Reading>all(
                                Aggregates.count(),
                                Aggregates.minLong(Reading::value),
                                Aggregates.maxLong(Reading::value),
                                Aggregates.sumDouble(Reading::value),
                                Aggregates.minDouble(Reading::value),
                                Aggregates.maxDouble(Reading::value),
                                Aggregates.variance(Reading::value),
                                Aggregates.standardDeviation(Reading::value),
                                Aggregates.first(Reading::value))));
        add("one double", tumbling().aggregate(Aggregates.sumDouble(Reading::value)));
        add("top", tumbling().aggregate(Aggregates.top(2, Comparator.comparingLong(Reading::value))));
        add("min", tumbling().min(Reading::value));
        add("max", tumbling().max(Reading::value));
        add("minBy", tumbling().minBy(Reading::value));
        add("maxBy", tumbling().maxBy(Reading::value, false));
        add("reduce", tumbling().reduce((a, b) -> new Reading(a.key(), a.value() + b.value(), b.time())));
    }

    private void trailingWindows() {
        collect(
                "last elements",
                keyed.trailing(TrailingWindows.ofElements(2, 4))
                        .aggregate(builtIn())
                        .uid("last elements"));
        collect(
                "immediate",
                keyed.trailing(TrailingWindows.of(ms(15)).immediate(ms(10)))
                        .aggregate(builtIn())
                        .uid("immediate"));
    }

    private void joinsAndRankings() {
        add(
                "join",
                input.filter(reading -> reading.value() % 2 == 0)
                        .join(input.filter(reading -> reading.value() % 2 == 1))
                        .where(Reading::key)
                        .equalTo(Reading::key)
                        .window(TumblingEventTimeWindows.of(ms(20)))
                        .apply((JoinFunction<Reading, Reading, String>) (a, b) -> a.value() + "+" + b.value()));
        // The lateness keeps the results of an ended window in the ranking.
        collect(
                "ranked",
                tumbling()
                        .allowedLateness(ms(20))
                        .aggregate(builtIn())
                        .uid("ranked")
                        .top(1, Comparator.naturalOrder()));
    }

    /** The last stored element is beyond the largest jump, so the watermark's generator holds its timestamp. */
    private void push(Job job, int from, int to) {
        var random = new Random(1);
        for (int i = 0; i < to; i++) {
            long time = 2L * i + random.nextInt(8) + (i == STORED - 1 ? 1000 : 0);
            var reading = new Reading(random.nextBoolean() ? "a" : "b", random.nextInt(100), time);
            if (i >= from) {
                job.advanceClock(2L * i);
                job.push(input, reading, time);
            }
        }
    }

    private Job start(Path folder) {
        return pipeline.start(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder)));
    }

    private void goOn(Job job) {
        results.values().forEach(List::clear);
        push(job, STORED, ALL);
        job.advanceClock(400);
        job.finish();
    }

    static void write(Path folder) {
        var test = new BuiltInsFixtureTest();
        try (Job job = test.start(folder)) {
            test.push(job, 0, STORED);
            job.checkpoint(Map.of());
        }
    }

    @Test
    void eachWindowGoesOnAsInAnUnbrokenJob(@TempDir Path folder) throws IOException {
        var unbroken = new BuiltInsFixtureTest();
        try (Job job = unbroken.pipeline.start()) {
            unbroken.push(job, 0, STORED);
            unbroken.goOn(job);
        }

        Files.copy(FIXTURE, folder.resolve("checkpoint-1"));
        try (Job job = start(folder)) {
            assertThat(job.restoreReport().emptyWindows()).isEmpty();
            goOn(job);
        }
        unbroken.results.forEach((uid, expected) ->
                assertThat(results.get(uid)).as(uid).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected));
    }

    /** A restore passes over a stored setting whose name it does not know, so no other test would notice a new name. */
    @Test
    void eachStoredSettingStillHasItsName(@TempDir Path stored, @TempDir Path fresh) throws IOException {
        Files.copy(FIXTURE, stored.resolve("checkpoint-1"));
        write(fresh);
        assertThat(settingsIn(fresh))
                .zipSatisfy(settingsIn(stored), (now, then) -> assertThat(now).containsAll(then));
    }

    private static List<Set<String>> settingsIn(Path folder) {
        return CheckpointFolder.newest(folder).definitions().stream()
                .map(Map::keySet)
                .toList();
    }
}
