package io.mullion;

import static io.mullion.Fixtures.ms;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.time.WatermarkStrategy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Eight producers count upwards, each into its own input. Each number is its own timestamp. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LiveStressTest {
    private static final int PRODUCERS = 8;
    private static final int KEYS = 7;
    private static final int WINDOW = 50;

    private record Item(int producer, long number) {}

    private record Cell(long key, long start) {}

    private final Pipeline pipeline = Pipeline.create();
    private final List<Input<Item>> inputs = new ArrayList<>();
    private final long[] accepted = new long[PRODUCERS];
    private final long[] processed = new long[PRODUCERS];
    private final Map<Cell, Long> sums = new HashMap<>();

    private LiveJob start(int capacity, Runnable consumer) {
        DataStream<Item> all = null;
        for (int i = 0; i < PRODUCERS; i++) {
            Input<Item> input = pipeline.input(
                    "producer " + i,
                    WatermarkStrategy.<Item>forMonotonousTimestamps()
                            .withTimestampAssigner((item, old) -> item.number));
            inputs.add(input);
            all = all == null ? input : all.union(input);
        }
        all.forEach(item -> {
            if (item.number != processed[item.producer]++) {
                throw new AssertionError(item + " is out of turn.");
            }
            consumer.run();
        });
        all.keyBy(item -> item.number % KEYS)
                .window(TumblingEventTimeWindows.of(ms(WINDOW)))
                .aggregate(Aggregates.sumLong(item -> item.number + item.producer))
                .forEachFiring(firing -> assertThat(
                                sums.put(new Cell(firing.key(), firing.window().getStart()), firing.value()))
                        .isNull());
        return pipeline.startLive(JobOptions.defaults(), LiveOptions.defaults().withQueueCapacity(capacity));
    }

    /** Half of them push, and half offer until there is room. */
    private List<Caller> produce(LiveJob job, long each) {
        List<Caller> producers = new ArrayList<>();
        for (int i = 0; i < PRODUCERS; i++) {
            int producer = i;
            producers.add(new Caller(() -> {
                while (accepted[producer] < each) {
                    Item item = new Item(producer, accepted[producer]);
                    if (producer % 2 == 0) {
                        job.push(inputs.get(producer), item);
                    } else if (!job.offer(inputs.get(producer), item, ms(1))) {
                        continue;
                    }
                    accepted[producer]++;
                }
            }));
        }
        return producers;
    }

    private void assertProcessed(LiveJob job) {
        assertThat(processed).isEqualTo(accepted);
        assertThat(job.stats().elements()).isEqualTo(LongStream.of(accepted).sum());
        assertThat(job.stats().lateElements()).isZero();
    }

    private void assertSummed() {
        Map<Cell, Long> expected = new HashMap<>();
        for (int producer = 0; producer < PRODUCERS; producer++) {
            for (long number = 0; number < accepted[producer]; number++) {
                expected.merge(new Cell(number % KEYS, number - number % WINDOW), number + producer, Long::sum);
            }
        }
        assertThat(sums).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"8192, 20000, 0", "1, 300, 0", "16, 150, 100000"})
    void everyElementIsAccountedFor(int capacity, long each, long consumerNanos) throws Exception {
        try (LiveJob job = start(capacity, () -> LockSupport.parkNanos(consumerNanos))) {
            for (Caller producer : produce(job, each)) {
                assertThat(producer.outcome()).isNull();
            }
            job.drain();
            assertThat(accepted).containsOnly(each);
            assertProcessed(job);
            assertSummed();
        }
    }

    @RepeatedTest(12)
    void endThatRacesWithProducersLosesNothingThatWasAccepted(RepetitionInfo repetition) throws Exception {
        int round = repetition.getCurrentRepetition();
        CountDownLatch underWay = new CountDownLatch(round * 20);
        LiveJob job = start(round * round, () -> {
            underWay.countDown();
            LockSupport.parkNanos(round % 3 == 0 ? 20_000 : 0);
        });
        List<Caller> producers = produce(job, Long.MAX_VALUE);
        underWay.await();
        boolean draining = round % 4 != 0;
        if (draining) {
            job.drain();
        } else {
            job.close();
        }
        for (Caller producer : producers) {
            assertThat(producer.outcome()).hasMessageContaining("takes no more input");
        }
        assertProcessed(job);
        if (draining) {
            assertSummed();
        }
    }
}
