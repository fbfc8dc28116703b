package io.mullion.checkpoint;

import static io.mullion.checkpoint.Sums.builtIn;
import static io.mullion.checkpoint.Sums.ms;
import static io.mullion.checkpoint.Sums.overElements;

import io.mullion.Job;
import io.mullion.KeyedStream;
import io.mullion.WindowResults;
import io.mullion.WindowedStream;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.CalendarWindows;
import io.mullion.assigners.CumulativeWindows;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.evictors.CountEvictor;
import io.mullion.evictors.TimeEvictor;
import io.mullion.triggers.CompositeTrigger;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.TimeWindow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A checkpoint of each algorithm, which every later release must open. Version 1 is in the resource {@code fixtures}, and
 * version 2 in {@code fixtures-2}. A released one is never written again: {@link #main} adds only those that are missing.
 */
@SuppressWarnings("ImmutableEnumChecker")
enum Fixture {
    GENERAL(
            keyed -> keyed.window(EventTimeSessionWindows.withGap(ms(5)))
                    .trigger(CountTrigger.of(2))
                    .evictor(CountEvictor.of(3))
                    .apply(overElements()),
            "a[1,17)=26"),
    GENERAL_QUEUE(
            keyed -> keyed.window(GlobalWindows.createWithEndOfStreamTrigger())
                    .evictor(TimeEvictor.of(ms(7)))
                    .aggregate(builtIn()),
            "a=26 b=36"),
    TUMBLING(
            keyed -> keyed.window(TumblingEventTimeWindows.of(ms(10), ms(1)))
                    .allowedLateness(ms(3))
                    .aggregate(builtIn())
                    .uid("sums"),
            "a[1,11)=19 b[1,11)=4 a[11,21)=8 b[11,21)=32"),
    TWO_STACKS(keyed -> sliding(keyed).aggregate(new Sums.Combining()), Fixture.SLIDING),
    SLIDING_BUFFERS(keyed -> sliding(keyed).apply(overElements()), Fixture.SLIDING),
    PER_WINDOW(keyed -> sliding(keyed).aggregate(new Sums.Plain()), Fixture.SLIDING),
    SESSION(
            keyed -> keyed.window(EventTimeSessionWindows.withGap(ms(5)))
                    .aggregate(Aggregates.all(
                            builtIn(), Aggregates.average(Reading::value), Aggregates.last(Reading::value))),
            "b[7,12)=[4,4.0,4] a[1,17)=[27,6.75,8] b[13,18)=[32,32.0,32]"),
    COUNTED(keyed -> keyed.countWindow(2).sum(Reading::value), "a=24 b=36"),
    COUNTED_QUEUE(keyed -> keyed.countWindow(3, 2).aggregate(builtIn()), "a=26 b=36"),
    BATCH(keyed -> keyed.window(BatchWindows.of(2, ms(7))).aggregate(builtIn()), "a[8,19)=24 b[7,14)=36"),
    FILLED(
            keyed -> keyed.window(CumulativeWindows.of(ms(2), ms(2)))
                    .fillEmptyWindows()
                    .expireAfter(ms(2))
                    .aggregate(builtIn()),
            "a[6,8)=2 b[6,8)=4 a[8,10)=16 b[8,10)=0 a[10,12)=0 a[12,14)=8 b[12,14)=32"),
    FLUSHED(
            keyed -> keyed.window(CalendarWindows.of(CalendarWindows.Unit.DAY, ZoneOffset.UTC))
                    .trigger(CompositeTrigger.allOf(
                            CountTrigger.of(3), WindowEndTrigger.inEventTime().withEarlyFirings(ms(100))))
                    .flushUnfinished()
                    .aggregate(builtIn()),
            "a[0,86400000)=27 b[0,86400000)=36");

    private static final String SLIDING = "a[0,10)=19 b[0,10)=4 a[5,15)=26 b[5,15)=36 a[10,20)=8 b[10,20)=32";

    final Function<KeyedStream<Reading, String>, WindowResults<?, ?, ?>> definition;
    final List<String> resultsAfter;

    Fixture(Function<KeyedStream<Reading, String>, WindowResults<?, ?, ?>> definition, String resultsAfter) {
        this.definition = definition;
        this.resultsAfter = List.of(resultsAfter.split(" ", -1));
    }

    private static WindowedStream<Reading, String, TimeWindow> sliding(KeyedStream<Reading, String> keyed) {
        return keyed.window(SlidingEventTimeWindows.of(ms(10), ms(5)));
    }

    static void before(Sums sums, Job job) {
        sums.push(job, "a", 1, 1);
        sums.push(job, "a", 2, 6);
        sums.push(job, "b", 4, 7);
        job.advanceWatermark(sums.input, 4);
        sums.push(job, "a", 8, 12);
        job.checkpoint(Map.of("next", "4"));
    }

    static void after(Sums sums, Job job) {
        sums.push(job, "a", 16, 8);
        sums.push(job, "b", 32, 13);
        job.finish();
    }

    /** Takes the folder of the fixtures. */
    public static void main(String[] args) throws IOException {
        for (Fixture fixture : values()) {
            Sums sums = new Sums(fixture.definition);
            addIfMissing(Path.of(args[0], fixture.name()), folder -> {
                try (Job job = sums.start(folder)) {
                    before(sums, job);
                }
            });
        }
        addIfMissing(Path.of(args[0], "BUILT_INS"), BuiltInsFixtureTest::write);
        addIfMissing(Path.of(args[0], "EARLY"), EarlyFiringsFixtureTest::write);
        addIfMissing(Path.of(args[0], "EVERYTHING"), folder -> new Everything().before(folder));
        addIfMissing(Path.of(args[0], "GENERATIONS"), GenerationsTest::write);
    }

    private static void addIfMissing(Path file, Consumer<Path> writer) throws IOException {
        if (!Files.exists(file)) {
            Path folder = Files.createTempDirectory("fixture");
            writer.accept(folder);
            Files.move(CheckpointFolder.newest(folder).file(), file);
        }
    }
}
