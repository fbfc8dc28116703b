package io.mullion;

import static io.mullion.Fixtures.ms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.evictors.CountEvictor;
import io.mullion.evictors.TimeEvictor;
import io.mullion.internal.seam.HostFactory;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.JobHost;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.windows.Window;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CapsTest {
    private final Pipeline pipeline = Pipeline.create();
    private final Input<Event> input = pipeline.input("events");
    private final KeyedStream<Event, String> keyed = input.keyBy(Event::key);

    private static <W extends Window> void buffer(WindowedStream<Event, String, W> windows) {
        windows.<Long>apply((key, window, elements, out) -> {});
    }

    private static JobOptions buffers(long max) {
        return JobOptions.defaults().withMaxBufferedElements(max);
    }

    private void push(Job job, String key, long... times) {
        for (long time : times) {
            job.push(input, new Event(key, 1), time);
        }
    }

    @Test
    void capOnKeysNamesTheKeyWithTheMostState() {
        keyed.window(TumblingEventTimeWindows.of(ms(10))).aggregate(Aggregates.count());
        Job job = pipeline.start(JobOptions.defaults().withMaxLiveKeys(3));
        push(job, "gone", 1);
        push(job, "a", 11, 12, 13, 14, 15);
        push(job, "wide", 11, 21, 31);
        job.advanceWatermark(input, 9);
        push(job, "b", 11);
        assertThatThrownBy(() -> push(job, "c", 11))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll(
                        "cap of 3 live keys", "is wide, with about", "RocksDbBackend", "watermark", "withMaxLiveKeys");
    }

    @Test
    void capOnBuffersNamesTheKeyWithTheMostElements() {
        buffer(keyed.window(TumblingEventTimeWindows.of(ms(10))));
        Job job = pipeline.start(buffers(7).withMaxLiveKeys(100));
        push(job, "wide", 1, 11, 21);
        push(job, "hot", 1, 2, 3, 14);
        assertThatThrownBy(() -> push(job, "new", 1))
                .hasMessageContainingAll(
                        "cap of 7 buffered elements", "is hot, with 4 buffered elements", "withMaxBufferedElements");
    }

    @Test
    void capsAreForAllWindowsOfOneJob() {
        buffer(keyed.countWindow(10));
        buffer(keyed.countWindow(20));
        for (JobOptions options : List.of(buffers(4), JobOptions.defaults().withMaxLiveKeys(4))) {
            for (int run = 0; run < 2; run++) {
                Job job = pipeline.start(options);
                job.pushAll(input, List.of(new Event("a", 1), new Event("b", 1)));
                assertThatThrownBy(() -> job.pushAll(input, List.of(new Event("c", 1))))
                        .hasMessageContaining("cap of 4");
            }
        }
    }

    @Test
    void capIsReportedFromTheMiddleOfAFiringFurtherUp() {
        keyed.window(SlidingEventTimeWindows.of(ms(30), ms(10)))
                .aggregate(Aggregates.count())
                .firings()
                .keyBy(firing -> firing.window().getStart())
                .countWindow(5)
                .aggregate(Aggregates.count());
        Job job = pipeline.start(JobOptions.defaults().withMaxLiveKeys(2));
        push(job, "a", 1, 11, 21);
        assertThatThrownBy(job::finish).hasMessageContainingAll("cap of 2 live keys", "largest key so far is a");
    }

    @Test
    void evictedElementsMakeRoom() {
        buffer(keyed.window(GlobalWindows.create()).trigger(CountTrigger.of(2)).evictor(CountEvictor.of(3)));
        Job job = pipeline.start(buffers(5));
        push(job, "a", new long[100]);
        push(job, "b", 0, 0);
        assertThatThrownBy(() -> push(job, "c", 0)).hasMessageContaining("is a, with 3 buffered elements");
    }

    @Test
    void mergedSessionsCountTheirElementsOnce() {
        buffer(keyed.window(EventTimeSessionWindows.withGap(ms(10))));
        for (JobOptions options : List.of(buffers(5), buffers(5).withGeneralAlgorithm())) {
            Job job = pipeline.start(options);
            push(job, "a", 0, 15, 30, 8, 22);
            assertThatThrownBy(() -> push(job, "b", 0)).hasMessageContaining("is a, with 5 buffered elements");
        }
    }

    private interface Shape extends Function<KeyedStream<Event, String>, WindowedStream<Event, String, ?>> {}

    private static Named<Shape> shape(String name, Shape shape) {
        return Named.of(name, shape);
    }

    static Stream<Named<Shape>> shapes() {
        var sessions = EventTimeSessionWindows.withGap(ms(4));
        var sliding = SlidingEventTimeWindows.of(ms(25), ms(10));
        return Stream.of(
                shape(
                        "tumbling",
                        s -> s.window(TumblingEventTimeWindows.of(ms(10))).allowedLateness(ms(7))),
                shape("tumbling by clock", s -> s.window(TumblingProcessingTimeWindows.of(ms(10)))),
                shape("sliding", s -> s.window(sliding).allowedLateness(ms(7))),
                shape("sliding by clock", s -> s.window(SlidingProcessingTimeWindows.of(ms(25), ms(10)))),
                shape("sessions", s -> s.window(sessions).allowedLateness(ms(7))),
                shape("purged sessions", s -> s.window(sessions).trigger(PurgingTrigger.of(CountTrigger.of(3)))),
                shape(
                        "evicted sessions",
                        s -> s.window(sessions).trigger(CountTrigger.of(2)).evictor(CountEvictor.of(1))),
                shape(
                        "evicted after",
                        s -> s.window(sliding).allowedLateness(ms(7)).evictor(TimeEvictor.of(ms(3), true))));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void countIsBackAtZeroOnceAllWindowsHaveGone(Shape shape) {
        int cap = 2000;
        buffer(shape.apply(keyed));
        Input<Event> probe = pipeline.input("probe");
        buffer(probe.keyBy(Event::key).countWindow(2L * cap));
        for (JobOptions options : List.of(buffers(cap), buffers(cap).withGeneralAlgorithm())) {
            Job job = pipeline.start(options);
            Random random = new Random(1);
            for (long now = 0; now < 3000; now++) {
                job.advanceClock(now);
                job.advanceWatermark(input, now - 10);
                push(job, "k" + random.nextInt(3), now - random.nextInt(30));
            }
            job.advanceClock(10_000);
            job.advanceWatermark(input, 10_000);
            assertThat(job.stats().liveKeys()).isZero();
            for (int i = 0; i < cap; i++) {
                job.push(probe, new Event("p", 1));
            }
            assertThatThrownBy(() -> job.push(probe, new Event("p", 1))).hasMessageContaining("cap of " + cap);
        }
    }

    @Test
    void capFailsALiveJob() throws Exception {
        buffer(keyed.countWindow(10));
        LiveJob job = pipeline.startLive(buffers(1));
        job.push(input, new Event("a", 1));
        job.push(input, new Event("a", 2));
        assertThatThrownBy(job::drain).hasMessageContaining("is a, with 2 buffered elements");
    }

    @Test
    void capThatCannotWorkIsRefused() {
        HostFactory elsewhere = new HostFactory() {
            @Override
            public <T> JobHost<T> open(HostSpec<T> spec) {
                throw new AssertionError();
            }
        };
        assertThatThrownBy(() -> pipeline.start(buffers(1).withStateBackend(elsewhere)))
                .hasMessageContaining("another state back end");
        assertThatThrownBy(() -> buffers(0)).hasMessageContaining("at least 1");
    }
}
