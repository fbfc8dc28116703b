package io.mullion;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.time.WatermarkStrategy;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Counts for each minute. The element {@code a@3} is key {@code a} at second 3, and {@code +5} moves the clock. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class QuietInputAndJumpsTest {
    private final Pipeline pipeline = Pipeline.create();
    private final List<String> out = new CopyOnWriteArrayList<>();
    private final AtomicLong clock = new AtomicLong();
    private final WatermarkStrategy<String> plain = WatermarkStrategy.<String>forMonotonousTimestamps()
            .withTimestampAssigner((element, none) -> Long.parseLong(element.substring(2)) * 1000);
    private final WatermarkStrategy<String> advancing = plain.withIdleAdvance(ofSeconds(5));
    private final WatermarkStrategy<String> guarded = plain.withMaxJump(
            ofSeconds(100), (element, time, trusted) -> out.add(element + " leaps from " + trusted / 1000));
    private final WatermarkStrategy<String> both = guarded.withIdleAdvance(ofSeconds(5));
    private Input<String> input;
    private Job job;

    private WindowResults<Long, String, ?> define(WatermarkStrategy<String> strategy) {
        input = pipeline.input("elements", strategy);
        var counts = input.keyBy(element -> element.substring(0, 1))
                .window(TumblingEventTimeWindows.of(ofSeconds(60)))
                .aggregate(Aggregates.count());
        counts.forEachFiring(f -> out.add(f.key() + f.window().getStart() / 1000 + "=" + f.value()));
        return counts;
    }

    private void start(WatermarkStrategy<String> strategy) {
        define(strategy);
        job = pipeline.start();
    }

    private void play(String steps, String... expected) {
        for (String step : steps.split(" ", -1)) {
            if (step.startsWith("+")) {
                job.advanceClock(clock.addAndGet(Long.parseLong(step) * 1000));
            } else {
                job.push(input, step);
            }
        }
        assertThat(out).containsExactly(expected);
        assertThat(job.stats().lateElements()).isZero();
        out.clear();
    }

    @Test
    void lastWindowFiresWhenTheSilenceReachesItsEnd() {
        start(advancing);
        play("+1000 a@10 +49");
        play("+1", "a0=1");
    }

    @Test
    void silencesShorterThanTheTimeoutMoveNothing() {
        start(advancing);
        play("a@59 +4 a@59 +4 a@59 +4");
        play("+1", "a0=3");
    }

    @Test
    void wrongClockMakesNothingLate() {
        start(guarded);
        play("a@10 b@86400 a@20 a@30", "b@86400 leaps from 20");
        job.finish();
        assertThat(out).containsExactly("a0=3", "b86400=1");
    }

    @Test
    void wrongFirstElementDoesNoHarm() {
        start(guarded);
        play("b@86400 a@10 a@20 a@30 a@60", "b@86400 leaps from 20", "a0=3");
    }

    @Test
    void realGapIsBelievedAtTheThirdElement() {
        start(guarded);
        play("a@1 a@2 a@3");
        play("a@900 a@901", "a@900 leaps from 3", "a@901 leaps from 3");
        play("a@960 a@961", "a@960 leaps from 3", "a0=3", "a900=2");
    }

    @Test
    void streamOfNothingButLeapsAdvancesTwoElementsBehind() {
        start(guarded);
        play("a@0 a@600 a@1200", "a@600 leaps from 0", "a@1200 leaps from 0");
        play("a@1800", "a@1800 leaps from 0", "a0=1");
        play("a@2400", "a@2400 leaps from 600", "a600=1");
    }

    @Test
    void oneElementAfterASilentGapIsTrusted() {
        start(both);
        play("a@1 a@2 a@3 +3600", "a0=3");
        play("a@3650 +9");
        play("+1", "a3600=1");
    }

    @Test
    void silenceDoesNotConfirmAWrongElement() {
        start(both);
        play("a@1 a@2 a@3 b@86400 +57", "b@86400 leaps from 3", "a0=3");
        play("a@61 +59", "a60=1");
    }

    @Test
    void silenceAfterTwoFirstElementsRunsOnFromTheLesser() {
        start(both);
        play("b@86400 +1000");
        play("a@10 +50", "b@86400 leaps from 10", "a0=1");
    }

    @Test
    void loneFirstElementThatAgreesWithTheClockEndsItsWindow() {
        start(both);
        play("+6000 a@6010 +50", "a6000=1");
    }

    private LiveJob startLive() {
        return pipeline.startLive(
                JobOptions.defaults(), LiveOptions.defaults().withClock(() -> Instant.ofEpochMilli(clock.get())));
    }

    private void pass(long seconds, LiveJob live, String... expected) throws InterruptedException {
        live.catchUp();
        clock.addAndGet(seconds * 1000);
        live.catchUp();
        assertThat(out).containsExactly(expected);
    }

    @Test
    void timeBlockedOnAnElementIsNoSilence() throws Exception {
        define(advancing);
        input.forEach(element -> clock.addAndGet(3_600_000));
        try (LiveJob live = startLive()) {
            live.push(input, "a@10");
            pass(49, live);
            pass(1, live, "a0=1");
        }
    }

    @Test
    void timeBlockedOnAResultThatSilenceFiredIsNoSilence() throws Exception {
        define(WatermarkStrategy.<String>forBoundedOutOfOrderness(ofSeconds(60))
                        .withTimestampAssigner(plain)
                        .withIdleAdvance(ofSeconds(5)))
                .forEach(count -> clock.addAndGet(3_600_000));
        try (LiveJob live = startLive()) {
            live.push(input, "a@10");
            live.push(input, "a@70");
            pass(50, live, "a0=1");
            pass(59, live, "a0=1");
            pass(1, live, "a0=1", "a60=1");
        }
    }

    @Test
    void inputWithABacklogIsNotSilentHoweverBrieflyEachElementBeforeItBlocks() throws Exception {
        define(plain.withIdleAdvance(ofSeconds(1)));
        var gate = new Gate();
        Input<String> other = pipeline.input("other");
        other.forEach(element -> {
            gate.pass();
            clock.addAndGet(5);
        });
        try (LiveJob live = startLive()) {
            live.push(input, "a@59");
            for (int i = 0; i < 1000; i++) {
                live.push(other, "");
            }
            live.push(input, "a@59");
            gate.open();
            pass(0, live);
            pass(1, live, "a0=2");
        }
    }
}
