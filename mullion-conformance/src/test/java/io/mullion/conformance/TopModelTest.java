package io.mullion.conformance;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Input;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.SlidingProcessingTimeWindows;
import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.triggers.CountTrigger;
import io.mullion.windows.TimeWindow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the top keys, and the step at which they come, against sums in a map. */
class TopModelTest {
    record Sale(String key, long amount) {}

    record Total(long amount) {}

    /** Its first result is higher than any real one, and must not count. */
    static final class Twice extends ProcessWindowFunction<Long, Total, String, TimeWindow> {
        @Override
        public void process(String key, Context context, Iterable<Long> sum, Collector<Total> out) {
            out.collect(new Total(Long.MAX_VALUE));
            out.collect(new Total(sum.iterator().next()));
        }
    }

    @TempDir
    Path folder;

    private final List<String> seen = new ArrayList<>();
    private final TreeMap<Long, Map<String, Long>> sumsByLast = new TreeMap<>();

    @Test
    void alignedWindowsAgreeWithBruteForce() {
        for (long seed : Seeds.upTo(60)) {
            Dice dice = new Dice(seed);
            int n = dice.oneOf(1, 2, 3, 50);
            long slide = dice.oneOf(5, 10);
            boolean onClock = dice.percent(25);
            long lateness = onClock ? 0 : dice.oneOf(0, 0, 3, 25);
            Pipeline pipeline = Pipeline.create();
            Input<Sale> sales = pipeline.input("sales");
            var windows = sales.keyBy(Sale::key)
                    .window(
                            onClock
                                    ? SlidingProcessingTimeWindows.of(ofMillis(10), ofMillis(slide))
                                    : SlidingEventTimeWindows.of(ofMillis(10), ofMillis(slide)))
                    .allowedLateness(ofMillis(lateness));
            if (!onClock && dice.percent(30)) {
                windows.trigger(CountTrigger.of(1));
            }
            windows.aggregate(Aggregates.sumLong(Sale::amount), new Twice())
                    .top(n, Comparator.comparingLong(Total::amount))
                    .forEachTimestamped((f, time) -> seen.add(time + " " + f.key() + "=" + f.value().amount));

            try (var run = new RandomlyRestartedJob(pipeline, folder, seed)) {
                long now = 0;
                run.job().advanceWatermark(sales, now);
                for (int step = 0; step < 150; step++) {
                    if (dice.percent(10)) {
                        // Multiples of 5 keep elements out of a window's last millisecond, where it would open anew.
                        now += onClock ? 5 * dice.below(4) : dice.below(15);
                        run.job(10).advanceClock(now);
                        run.job().advanceWatermark(sales, now);
                        assertRanked(onClock ? now - 1 : now - lateness, n, seed);
                        continue;
                    }
                    Sale sale = new Sale("k" + dice.below(15), dice.between(-3, 3));
                    long time = onClock ? now : now + dice.between(-12, 20);
                    run.job(100).push(sales, sale, time);
                    for (long start = Math.floorDiv(time, slide) * slide; start > time - 10; start -= slide) {
                        if (start + 9 + lateness > now) {
                            count(start + 9, sale);
                        }
                    }
                }
                run.job().advanceClock(now + 10);
                run.job().finish();
                assertRanked(Long.MAX_VALUE, n, seed);
                assertThat(run.job().stats().liveKeys()).isZero();
            }
        }
    }

    @Test
    void theGlobalWindowAgreesWithBruteForce() {
        for (long seed : Seeds.upTo(10)) {
            Dice dice = new Dice(seed);
            Pipeline pipeline = Pipeline.create();
            Input<Sale> sales = pipeline.input("sales");
            sales.keyBy(Sale::key)
                    .window(GlobalWindows.createWithEndOfStreamTrigger())
                    .aggregate(Aggregates.sumLong(Sale::amount))
                    .top(4, Comparator.naturalOrder())
                    .forEachTimestamped((f, time) -> seen.add(time + " " + f.key() + "=" + f.value()));
            try (var run = new RandomlyRestartedJob(pipeline, folder, seed)) {
                for (int step = 0; step < 100; step++) {
                    Sale sale = new Sale("k" + dice.below(40), dice.between(-3, 3));
                    run.job(50).push(sales, sale, dice.below(100));
                    count(Long.MAX_VALUE, sale);
                }
                run.job().finish();
            }
            assertRanked(Long.MAX_VALUE, 4, seed);
        }
    }

    @Test
    void theAggregateAgreesWithSortingInSharedSlices() {
        for (long seed : Seeds.upTo(20)) {
            Dice dice = new Dice(seed);
            int n = dice.oneOf(1, 3, Integer.MAX_VALUE);
            Pipeline pipeline = Pipeline.create();
            Input<Sale> sales = pipeline.input("sales");
            sales.keyBy(sale -> "all")
                    .window(SlidingEventTimeWindows.of(ofMillis(30), ofMillis(10)))
                    .aggregate(Aggregates.top(
                            n,
                            Comparator.comparingLong(Sale::amount).thenComparing(Sale::key, Comparator.reverseOrder())))
                    .forEachTimestamped(
                            (top, time) -> top.forEach(sale -> seen.add(time + " " + sale.key + "=" + sale.amount)));
            try (var run = new RandomlyRestartedJob(pipeline, folder, seed)) {
                for (int step = 0; step < 100; step++) {
                    Sale sale = new Sale("k" + step, dice.below(20));
                    int time = dice.below(80);
                    run.job(50).push(sales, sale, time);
                    for (int ahead = 0; ahead < 3; ahead++) {
                        count((time / 10 + ahead) * 10L + 9, sale);
                    }
                }
                run.job().finish();
            }
            assertRanked(Long.MAX_VALUE, n, seed);
        }
    }

    private void count(long last, Sale sale) {
        sumsByLast.computeIfAbsent(last, unused -> new HashMap<>()).merge(sale.key, sale.amount, Long::sum);
    }

    /** Checks that exactly the windows through this millisecond have been ranked since the last call. */
    private void assertRanked(long through, int n, long seed) {
        List<String> expected = new ArrayList<>();
        var due = sumsByLast.headMap(through, true);
        due.forEach((last, sums) -> sums.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(n)
                .forEach(sum -> expected.add(last + " " + sum)));
        assertThat(seen).as("seed %d", seed).isEqualTo(expected);
        due.clear();
        seen.clear();
    }
}
