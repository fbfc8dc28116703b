package io.mullion.engine;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.JobOptions;
import io.mullion.LiveJob;
import io.mullion.Pipeline;
import io.mullion.QueryFailedException;
import io.mullion.TrailingResults;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TrailingWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.time.WatermarkStrategy;
import io.mullion.windows.TrailingResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the comparison with brute force leaves open: the work for each element, answers for a caller, and refusals. */
@Timeout(60)
class TrailingWindowsTest {
    private record Payment(String card, long time, long amount) {}

    private static final TrailingWindows AT_ONCE =
            TrailingWindows.of(ofMillis(10)).immediate(ofMillis(5));

    private final Pipeline pipeline = Pipeline.create();
    private final Input<Payment> input = pipeline.input(
            "payments",
            WatermarkStrategy.<Payment>noWatermarks().withTimestampAssigner((payment, none) -> payment.time));

    private TrailingResults<Payment, String, Long> sums(TrailingWindows windows) {
        return input.filter(payment -> 100 / payment.amount >= 0)
                .keyBy(Payment::card)
                .trailing(windows)
                .aggregate(Aggregates.sumLong(Payment::amount));
    }

    private static final class CountingSum implements AggregateFunction<Payment, long[], Long>, Combinable {
        long calls;

        @Override
        public long[] createAccumulator() {
            return new long[1];
        }

        @Override
        public long[] add(Payment payment, long[] sum) {
            return merge(sum, new long[] {payment.amount});
        }

        @Override
        public Long getResult(long[] sum) {
            return sum[0];
        }

        @Override
        public long[] merge(long[] a, long[] b) {
            calls++;
            a[0] += b[0];
            return a;
        }
    }

    private double callsForEachElement(TrailingWindows windows, IntToLongFunction times) {
        int count = 200_000;
        var sum = new CountingSum();
        input.keyBy(Payment::card).trailing(windows).aggregate(sum);
        try (Job job = pipeline.start()) {
            for (int i = 0; i < count; i++) {
                job.push(input, new Payment("a", times.applyAsLong(i), 1));
            }
            job.finish();
            assertThat(job.stats().results()).isEqualTo(count);
        }
        return (double) sum.calls / count;
    }

    /** Five adds and merges are the two stacks' and the result's. The rest is the tree's, shared by a page of elements. */
    @ParameterizedTest
    @ValueSource(longs = {5, 100, 10_000, 100_000})
    void inOrderTheWorkDoesNotGrowWithTheWindow(long length) {
        assertThat(callsForEachElement(TrailingWindows.of(ofMillis(length)).immediate(Duration.ZERO), i -> i))
                .isLessThan(12);
    }

    @Test
    void norDoesItForWindowsThatWaitForElementsThatComeNewestFirst() {
        assertThat(callsForEachElement(TrailingWindows.of(Duration.ofSeconds(50), ofMillis(50)), i -> -i))
                .isLessThan(2 * 12);
    }

    /** A few pages of 32 elements, and a few walks through a tree of 12,000 pages. Going through the window would take 30,000. */
    @ParameterizedTest
    @ValueSource(ints = {1, 20_000})
    void outOfOrderItGrowsOnlyWithTheLogarithm(int elementsAtOneTime) {
        var random = new Random(1);

        assertThat(callsForEachElement(
                        TrailingWindows.of(Duration.ofSeconds(100)).immediate(Duration.ZERO),
                        i -> (long) random.nextInt(200_000) / elementsAtOneTime * elementsAtOneTime))
                .isLessThan(250);
    }

    @Test
    void anElementOutOfOrderIsAnsweredFromItsOwnTimeAndAWrongClockSpoilsNothing() {
        var sums = sums(AT_ONCE);
        try (Job job = pipeline.start()) {
            job.push(input, new Payment("a", 1, 100));
            job.push(input, new Payment("a", 9, 9));

            assertThat(job.answer(input, new Payment("a", 5, 1), sums).value()).isEqualTo(101);
            assertThat(job.answer(input, new Payment("a", 86_400_000, 7), sums).value())
                    .isEqualTo(7);
            assertThat(job.answer(input, new Payment("a", 12, 20), sums).value())
                    .isEqualTo(30);
        }
    }

    @Test
    void anElementBeyondTheBoundIsAnsweredAsLate() {
        var sums = sums(AT_ONCE);
        try (Job job = pipeline.start()) {
            job.advanceWatermark(input, 20);

            TrailingResult<Payment, Long> late = job.answer(input, new Payment("a", 15, 1), sums);

            assertThat(late.isLate()).isTrue();
            assertThatThrownBy(late::value).hasMessageContaining("isLate()");
            assertThat(job.answer(input, new Payment("a", 16, 2), sums).value()).isEqualTo(2);
            assertThat(job.stats().lateElements()).isEqualTo(1);
        }
    }

    @Test
    void eachThreadGetsItsOwnAnswer() throws Exception {
        var sums = sums(TrailingWindows.of(ofMillis(2)).immediate(Duration.ZERO));
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try (LiveJob job = pipeline.startLive(JobOptions.defaults())) {
            List<Callable<Object>> cards = new ArrayList<>();
            for (int card = 1; card <= 4; card++) {
                long amount = card;
                cards.add(() -> {
                    for (int time = 0; time < 500; time++) {
                        var payment = new Payment("card" + amount, time, amount);
                        assertThat(job.answer(input, payment, sums).get())
                                .isEqualTo(
                                        new TrailingResult<>(payment, time, List.of(amount * Math.min(3, time + 1))));
                    }
                    return null;
                });
            }
            for (Future<Object> card : threads.invokeAll(cards)) {
                card.get();
            }
            assertThat(job.trailingValues(sums, "card3", 500)).containsExactly(6L);
            assertThat(job.trailingValues(sums, "unknown", 500)).containsExactly(0L);
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aFutureCompletesAlsoIfItsElementIsDroppedOrTheJobFails() throws Exception {
        var sums = sums(AT_ONCE);
        var gate = new CountDownLatch(1);
        sums.forEach(result -> gate.await());
        LiveJob job = pipeline.startLive(JobOptions.defaults());

        var dropped = job.answer(input, new Payment("a", 1, -1), sums);
        var answered = job.answer(input, new Payment("a", 1, 1), sums);
        List<CompletableFuture<?>> lost = new ArrayList<>(List.of(job.answer(input, new Payment("a", 1, 0), sums)));
        for (int i = 0; i < 1000; i++) {
            lost.add(job.answer(input, new Payment("a", 1, 1), sums));
        }
        gate.countDown();

        assertThatThrownBy(dropped::get).hasCauseInstanceOf(NoSuchElementException.class);
        assertThat(answered.get().value()).isEqualTo(1);
        lost.forEach(future -> assertThatThrownBy(future::get).hasCauseInstanceOf(JobFailedException.class));
        assertThatThrownBy(job::close).hasRootCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void reduceAndApplyWorkTooAndAnEmptyWindowHasNoMaximum() {
        TrailingWindows before = TrailingWindows.ofElements(3).excludingPresent();
        List<Object> reduced = new ArrayList<>();
        List<Object> applied = new ArrayList<>();
        List<Object> maxima = new ArrayList<>();
        var trailing = input.keyBy(Payment::card).trailing(before);
        trailing.reduce((a, b) -> new Payment(a.card, 0, 10 * a.amount + b.amount))
                .forEach(result -> reduced.add(result.value() == null ? null : result.value().amount));
        trailing.apply(List::size).forEach(result -> applied.add(result.value()));
        trailing.aggregate(Aggregates.maxLong(Payment::amount)).forEach(result -> maxima.add(result.value()));

        try (Job job = pipeline.start()) {
            job.pushAll(
                    input,
                    LongStream.of(4, 2, 3, 1)
                            .mapToObj(i -> new Payment("a", i, i))
                            .toList());
            assertThat(job.openWindows("a")).hasSize(3 * 4);
            assertThat(job.plans().get(1).reason()).contains("goes through all the elements");
            job.finish();
        }

        assertThat(reduced).containsExactly(null, 1L, 12L, 23L);
        assertThat(applied).containsExactly(0, 1, 2, 2);
        assertThat(maxima).containsExactly(null, 1L, 2L, 3L);
    }

    @Test
    void resultsCarryTheirElementsTimeIntoFurtherWindows() {
        List<Long> peaks = new ArrayList<>();
        sums(TrailingWindows.of(ofMillis(5)))
                .windowAll(TumblingEventTimeWindows.of(ofMillis(10)))
                .max(TrailingResult::value)
                .forEach(peaks::add);

        try (Job job = pipeline.start()) {
            job.pushAll(
                    input,
                    LongStream.of(1, 9, 10, 16)
                            .mapToObj(i -> new Payment("a", i, i))
                            .toList());
            job.finish();
        }

        assertThat(peaks).containsExactly(9L, 19L);
    }

    @Test
    void refusals() {
        var waiting = sums(TrailingWindows.of(ofMillis(1)));
        try (Job job = pipeline.start()) {
            assertThatThrownBy(() -> job.answer(input, new Payment("a", 1, 1), waiting))
                    .hasMessageContaining("TrailingWindows.immediate");
            assertThatThrownBy(() -> job.trailingValues(new TrailingWindowsTest().sums(AT_ONCE), "a", 1))
                    .isInstanceOf(IllegalArgumentException.class);
            assertThat(job.stats().elements()).isZero();
        }
        assertThatThrownBy(() -> TrailingWindows.of(Duration.ZERO)).hasMessageContaining("at least 1ms");
        assertThatThrownBy(() -> TrailingWindows.ofElements(5, 0)).hasMessageContaining("at least 1");
        assertThatThrownBy(() -> TrailingWindows.ofElements(5).immediate(Duration.ZERO))
                .hasMessageContaining("with a duration");
        assertThatThrownBy(() -> AT_ONCE.withExpiry(ofMillis(1))).hasMessageContaining("Leave the expiry out");
    }

    @Test
    void aFunctionThatThrowsInALookFailsOnlyTheLook() throws Exception {
        var means = input.keyBy(Payment::card).trailing(AT_ONCE).apply(all -> 100 / all.size());
        try (LiveJob job = pipeline.startLive(JobOptions.defaults())) {
            assertThatThrownBy(() -> job.trailingValues(means, "a", 1))
                    .isInstanceOf(QueryFailedException.class)
                    .hasMessageContaining("for the key a")
                    .hasCauseInstanceOf(ArithmeticException.class);

            assertThat(job.answer(input, new Payment("a", 1, 1), means).get().value())
                    .isEqualTo(100);
        }
    }

    @Test
    void theCapCountsWaitingAndAnsweredElementsUntilTheyLeave() {
        sums(TrailingWindows.of(ofMillis(5), ofMillis(10)));
        Job job = pipeline.start(JobOptions.defaults().withMaxBufferedElements(3));
        for (int time = 0; time < 3; time++) {
            job.push(input, new Payment("gone", time, 1));
        }
        job.advanceWatermark(input, 12);
        job.push(input, new Payment("hot", 13, 1));
        job.push(input, new Payment("hot", 15, 1));
        job.advanceWatermark(input, 14);
        job.push(input, new Payment("late", 14, 1));
        job.push(input, new Payment("other", 16, 1));

        assertThatThrownBy(() -> job.push(input, new Payment("hot", 17, 1)))
                .hasMessageContainingAll("cap of 3 buffered elements", "is hot, with 3 buffered elements");
    }

    @Test
    void aCountAndTheLongestDurationReachAcrossAllOfTime() {
        List<Long> counted = new ArrayList<>();
        List<Long> timed = new ArrayList<>();
        sums(TrailingWindows.ofElements(2, Long.MAX_VALUE)).forEach(result -> counted.addAll(result.values()));
        sums(TrailingWindows.of(ofMillis(Long.MAX_VALUE))).forEach(result -> timed.add(result.value()));

        try (Job job = pipeline.start()) {
            job.push(input, new Payment("a", Long.MIN_VALUE + 1, 1));
            job.push(input, new Payment("a", 1, 2));
            job.push(input, new Payment("a", Long.MAX_VALUE - 1, 4));
            job.advanceWatermark(input, Long.MAX_VALUE);
            assertThat(job.stats().liveKeys()).isZero();
        }

        assertThat(counted).containsExactly(1L, 1L, 3L, 3L, 6L, 7L);
        assertThat(timed).containsExactly(1L, 2L, 6L);
    }

    @Test
    void theLongestBoundKeepsWhatItsAnswersNeed() {
        var sums = sums(TrailingWindows.of(ofMillis(10)).excludingPresent().immediate(ofMillis(Long.MAX_VALUE)));
        try (Job job = pipeline.start()) {
            job.push(input, new Payment("a", Long.MIN_VALUE + 1, 1));
            assertThat(job.trailingValues(sums, "a", Long.MIN_VALUE)).containsExactly(0L);
            job.advanceWatermark(input, 0);

            assertThat(job.answer(input, new Payment("a", Long.MIN_VALUE + 5, 2), sums)
                            .value())
                    .isEqualTo(1);
            job.advanceWatermark(input, Long.MAX_VALUE);
            assertThat(job.stats().liveKeys()).isZero();
        }
    }

    @Test
    void anElementWithoutATimeOrAtTheEndOfTimeIsRefused() {
        sums(AT_ONCE);

        assertThatThrownBy(() -> pipeline.start().push(input, new Payment("a", Long.MIN_VALUE, 1)))
                .hasMessageContaining("no timestamp");
        assertThatThrownBy(() -> pipeline.start().push(input, new Payment("a", Long.MAX_VALUE, 1)))
                .hasMessageContaining("range of a 64-bit number");
    }
}
