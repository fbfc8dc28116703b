package io.mullion;

import static java.time.Duration.ofMillis;
import static java.util.Comparator.naturalOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.CumulativeWindows;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.codec.StoredType;
import io.mullion.internal.plan.Windowing;
import io.mullion.windows.Firing;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TopTest {
    private final Pipeline pipeline = Pipeline.create();
    private final Input<String> input = pipeline.input("words");
    private final KeyedStream<String, String> words = input.keyBy(word -> word);
    private final List<String> seen = new ArrayList<>();

    private SingleOutputStreamOperator<?> topTwo(WindowedStream<String, String, ?> windows) {
        var top = windows.aggregate(Aggregates.count()).top(2, naturalOrder());
        top.forEach(firing -> seen.add(firing.key() + firing.value()));
        return top;
    }

    private void push(Job job, String letters, long time) {
        letters.chars().forEach(letter -> job.push(input, Character.toString(letter), time));
    }

    @Test
    void ranksHighestFirstAndTiesByKey() {
        topTwo(words.window(TumblingEventTimeWindows.of(ofMillis(10))));
        try (Job job = pipeline.start()) {
            push(job, "edcbbdddcaf", 3);
            push(job, "z", 12);
            job.advanceWatermark(input, 9);
            assertThat(seen).containsExactly("d4", "b2");
            job.finish();
            assertThat(seen).containsExactly("d4", "b2", "z1");
            assertThat(job.stats().liveKeys()).isZero();
        }
    }

    @Test
    void waitsOutTheLatenessAndHoldsBackTheWatermarkForWindowsThatFollow() {
        topTwo(words.window(TumblingEventTimeWindows.of(ofMillis(10))).allowedLateness(ofMillis(5)))
                .windowAll(TumblingEventTimeWindows.of(ofMillis(10)))
                .aggregate(Aggregates.count())
                .forEach(count -> seen.add(count + " ranked"));
        try (Job job = pipeline.start()) {
            push(job, "aabb", 3);
            job.advanceWatermark(input, 13);
            push(job, "ccc", 4);
            assertThat(seen).isEmpty();
            job.advanceWatermark(input, 14);
            assertThat(seen).containsExactly("c3", "a2", "2 ranked");
        }
    }

    @Test
    void ranksWhenTheClockHasLeftTheWindow() {
        topTwo(words.window(TumblingProcessingTimeWindows.of(ofMillis(10))));
        try (Job job = pipeline.start()) {
            push(job, "abbc", 0);
            job.advanceWatermark(input, 100);
            job.advanceClock(10);
            assertThat(seen).containsExactly("b2", "a1");
        }
    }

    @Test
    void ranksTheGlobalWindowAtTheEnd() {
        topTwo(words.window(GlobalWindows.createWithEndOfStreamTrigger()));
        try (Job job = pipeline.start()) {
            push(job, "abcdeec", 0);
            job.finish();
        }
        assertThat(seen).containsExactly("c2", "e2");
    }

    @Test
    void aKeyThatExpiredAndCameBackCountsByItsLastResult() {
        topTwo(words.window(GlobalWindows.createWithEndOfStreamTrigger()).expireAfter(ofMillis(5)));
        try (Job job = pipeline.start()) {
            push(job, "aaaaabbbbcccdde", 0);
            job.advanceWatermark(input, 10);
            push(job, "ab", 20);
            job.finish();
        }
        assertThat(seen).containsExactly("c3", "d2");
    }

    @Test
    void ranksFlushedWindows() {
        topTwo(words.window(TumblingProcessingTimeWindows.of(ofMillis(10))).flushUnfinished());
        try (Job job = pipeline.start()) {
            push(job, "abbc", 0);
            job.finish();
        }
        assertThat(seen).containsExactly("b2", "a1");
    }

    @Test
    void ranksCumulativeAndFilledWindows() {
        topTwo(words.window(CumulativeWindows.of(ofMillis(20), ofMillis(10))).fillEmptyWindows());
        try (Job job = pipeline.start()) {
            push(job, "abb", 1);
            push(job, "ccc", 11);
            job.advanceWatermark(input, 29);
        }
        assertThat(seen).containsExactly("b2", "a1", "c3", "b2", "a0", "b0");
    }

    @Test
    void keepsFewKeysOfAWindowThatFiresOnce() {
        var ranking = new Ranking<Integer, TimeWindow, Integer>(
                Windowing.of(TumblingEventTimeWindows.of(ofMillis(10)), StoredType.unknown()),
                3,
                naturalOrder(),
                naturalOrder());
        var kept = ranking.createAccumulator();
        for (int key = 0; key < 100; key++) {
            assertThat(ranking.add(new Firing<>(key, new TimeWindow(0, 10), key, Timing.ON_TIME), kept))
                    .hasSizeLessThanOrEqualTo(6);
        }
    }

    @Test
    void refusesWindowsThatKeysDoNotShare() {
        for (var windows : List.of(
                words.window(EventTimeSessionWindows.withGap(ofMillis(5))),
                words.window(BatchWindows.of(3, ofMillis(5))),
                words.countWindow(3),
                words.countWindow(3, 1))) {
            assertThatThrownBy(() -> topTwo(windows)).hasMessageContainingAll("do not share", "Use tumbling");
        }
        var counts = words.window(TumblingEventTimeWindows.of(ofMillis(10))).aggregate(Aggregates.count());
        assertThatThrownBy(() -> counts.top(0, naturalOrder())).hasMessageContaining("at least 1");
    }

    @Test
    void keysWithoutAnOrderNeedAComparator() {
        var counts = input.keyBy(Optional::of)
                .window(TumblingEventTimeWindows.of(ofMillis(10)))
                .aggregate(Aggregates.count());
        counts.top(2, naturalOrder(), Comparator.comparing(Optional::orElseThrow, Comparator.<String>reverseOrder()))
                .forEach(firing -> seen.add(firing.key().orElseThrow()));
        try (Job job = pipeline.start()) {
            push(job, "abc", 0);
            job.finish();
        }
        assertThat(seen).containsExactly("c", "b");

        counts.top(2, naturalOrder());
        try (Job job = pipeline.start()) {
            push(job, "abb", 0);
            assertThatThrownBy(job::finish).hasStackTraceContaining("second comparator");
        }
    }
}
