package io.mullion;

import static io.mullion.Fixtures.ms;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.time.WatermarkStrategy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A union of a busy input and a quiet one, whose elements are their own timestamps, counted for each ten. */
@ParameterizedClass
@EnumSource(LiveIdlenessTest.Place.class)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LiveIdlenessTest {
    /** Where the quiet stream's strategy is. */
    enum Place {
        AT_THE_INPUT,
        AFTER_A_MAP,
        AFTER_A_UNION_AND_A_WINDOW
    }

    private final AtomicLong clock = new AtomicLong();
    private final List<String> out = new CopyOnWriteArrayList<>();
    private final Gate gate = new Gate();
    private final Input<Long> busy;
    private final Input<Long> quiet;
    private final Input<String> stall;
    private final LiveJob job;

    LiveIdlenessTest(Place place) {
        Pipeline pipeline = Pipeline.create();
        var times = WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((time, old) -> time);
        var patient = times.withIdleness(ms(100));
        busy = pipeline.input("busy", times);
        quiet = place == Place.AT_THE_INPUT ? pipeline.input("quiet", patient) : pipeline.input("quiet");
        DataStream<Long> timed = switch (place) {
            case AT_THE_INPUT -> quiet;
            case AFTER_A_MAP -> quiet.map(time -> time).assignTimestampsAndWatermarks(patient);
            case AFTER_A_UNION_AND_A_WINDOW ->
                pipeline.<Long>input("unused")
                        .union(quiet)
                        .countWindowAll(1)
                        .sum(time -> time)
                        .assignTimestampsAndWatermarks(patient);
        };
        busy.union(timed)
                .windowAll(TumblingEventTimeWindows.of(ms(10)))
                .aggregate(Aggregates.count())
                .forEachFiring(firing -> out.add(firing.window().getStart() + ":" + firing.value()));
        stall = pipeline.input("stall");
        stall.forEach(unused -> gate.pass());
        job = pipeline.startLive(
                JobOptions.defaults(),
                LiveOptions.defaults().withQueueCapacity(2).withClock(() -> Instant.ofEpochMilli(clock.get())));
    }

    @AfterEach
    void close() {
        gate.open();
        job.close();
    }

    private void begin() throws InterruptedException {
        job.push(quiet, 1L);
        job.push(busy, 2L);
        job.catchUp();
    }

    private void stall() throws InterruptedException {
        job.push(stall, "");
        gate.awaitArrival();
    }

    private void moveClockTo(long now) throws InterruptedException {
        clock.set(now);
        job.catchUp();
    }

    @Test
    void silentStreamBecomesIdleThoughAnotherHasABacklog() throws Exception {
        begin();
        job.push(busy, 15L);
        moveClockTo(100);
        assertThat(out).isEmpty();
        stall();
        job.push(busy, 25L);
        clock.set(110);
        gate.open();
        job.catchUp();
        assertThat(out).containsExactly("0:2", "10:1");
    }

    @Test
    void streamWithAnElementInTheQueueDoesNotBecomeIdle() throws Exception {
        begin();
        stall();
        job.push(busy, 15L);
        job.push(quiet, 3L);
        clock.set(5000);
        gate.open();
        job.drain();
        assertThat(out).containsExactly("0:3", "10:1");
    }

    @Test
    void streamWithABlockedProducerDoesNotBecomeIdle() throws Exception {
        begin();
        stall();
        job.push(busy, 15L);
        job.push(busy, 16L);
        List<Caller> producers = List.of(
                Caller.blocked(() -> job.push(busy, 17L)),
                Caller.blocked(() -> job.push(busy, 18L)),
                Caller.blocked(() -> job.push(quiet, 3L)));
        clock.set(5000);
        gate.open();
        for (Caller producer : producers) {
            assertThat(producer.outcome()).isNull();
        }
        job.drain();
        assertThat(out).containsExactly("0:3", "10:4");
    }

    @Test
    void idleStreamIsActiveAsSoonAsAnElementWaits() throws Exception {
        job.push(quiet, 5L);
        job.push(busy, 2L);
        job.catchUp();
        moveClockTo(5000);
        stall();
        job.push(busy, 15L);
        job.push(quiet, 5L);
        gate.open();
        job.catchUp();
        assertThat(out).isEmpty();
        moveClockTo(5110);
        assertThat(out).containsExactly("0:3");
    }

    @Test
    void offerThatTimedOutLeavesNoBacklog() throws Exception {
        begin();
        stall();
        job.push(busy, 15L);
        job.push(busy, 16L);
        assertThat(job.offer(quiet, 3L, Duration.ZERO)).isFalse();
        gate.open();
        moveClockTo(110);
        assertThat(out).containsExactly("0:2");
    }
}
