package io.mullion.conformance;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.DataStream;
import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobStats;
import io.mullion.Pipeline;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.codec.Codec;
import io.mullion.conformance.JoinCase.Move;
import io.mullion.conformance.JoinCase.Order;
import io.mullion.conformance.JoinCase.Payment;
import io.mullion.evictors.CountEvictor;
import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimeEvictor;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.windows.Window;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinsTest {
    @TempDir
    Path folder;

    private final List<String> seen = new ArrayList<>();
    private Pipeline pipeline;
    private Input<Order> orders;
    private Input<Payment> payments;
    private JobStats stats;

    private void begin() {
        pipeline = Pipeline.create();
        orders = pipeline.input("orders");
        payments = pipeline.input("payments");
    }

    /** Returns the results of each move, with their timestamps, sorted. */
    private List<List<String>> play(DataStream<String> joined, List<Move> moves, long seed) {
        joined.forEachTimestamped((result, time) -> seen.add(time + " " + result));
        List<List<String>> results = new ArrayList<>();
        try (var run = new RandomlyRestartedJob(pipeline, folder, seed)) {
            for (Move move : moves) {
                Job job = run.job(50);
                if (move.element() instanceof Order order) {
                    job.push(orders, order, move.time());
                } else if (move.element() instanceof Payment payment) {
                    job.push(payments, payment, move.time());
                } else {
                    job.advanceWatermark(orders, move.time());
                    assertThat(seen).as("results while one stream is behind").isEmpty();
                    job.advanceWatermark(payments, move.time());
                }
                results.add(seen.stream().sorted().toList());
                seen.clear();
            }
            stats = run.job().stats();
        }
        return results;
    }

    @Test
    void coGroupAndJoinGiveFlinksAnswers() throws Exception {
        long compared = 0;
        long[] seeds = Seeds.upTo(150);
        for (long seed : seeds) {
            JoinCase given = JoinCase.of(seed);
            boolean join = seed % 2 == 0;
            List<List<String>> flinks = FlinkJoins.play(given, join);
            assertThat(play(define(given, join), given.moves(), seed))
                    .as("seed %d", seed)
                    .isEqualTo(flinks);
            compared += flinks.stream().mapToLong(List::size).sum();
        }
        assertThat(compared).isGreaterThan(10L * (seeds.length - 1));
    }

    @SuppressWarnings("unchecked") // The parts do not look at the kind of window.
    private DataStream<String> define(JoinCase given, boolean join) {
        begin();
        Map<String, WindowAssigner<Object, ?>> assigners = Map.of(
                "tumbling", TumblingEventTimeWindows.of(ofMillis(10)),
                "sliding", SlidingEventTimeWindows.of(ofMillis(10), ofMillis(4)),
                "session", EventTimeSessionWindows.withGap(ofMillis(5)),
                "global", GlobalWindows.create());
        var assigner = (WindowAssigner<Object, Window>) assigners.get(given.assigner());
        Trigger<Object, Window> trigger = Map.<String, Trigger<Object, Window>>of(
                        "default", assigner.getDefaultTrigger(),
                        "count", CountTrigger.of(2),
                        "purging", PurgingTrigger.of(CountTrigger.of(3)),
                        "continuous", ContinuousEventTimeTrigger.of(ofMillis(3)))
                .get(given.trigger());
        Evictor<Object, Window> evictor = Map.<String, Evictor<Object, Window>>of(
                        "count", CountEvictor.of(3), "time", TimeEvictor.of(ofMillis(4)))
                .get(given.evictor());
        if (join) {
            var pairs = orders.join(payments)
                    .where(Order::key)
                    .equalTo(Payment::payer)
                    .window(assigner);
            return (evictor == null ? pairs : pairs.evictor(evictor))
                    .trigger(trigger)
                    .allowedLateness(ofMillis(given.lateness()))
                    .apply((order, payment) -> order + " " + payment);
        }
        var groups = orders.coGroup(payments)
                .where(Order::key)
                .equalTo(Payment::payer)
                .window(assigner);
        boolean sorted = given.assigner().equals("session");
        return (evictor == null ? groups : groups.evictor(evictor))
                .trigger(trigger)
                .allowedLateness(ofMillis(given.lateness()))
                .apply((first, second, out) -> out.collect(JoinCase.show(first, second, sorted)));
    }

    @Test
    void outerJoinsAgreeWithBruteForceAndCountWhatIsLate() {
        for (long seed : Seeds.upTo(30)) {
            boolean full = seed % 2 == 0;
            List<Move> moves = JoinCase.moves(new Dice(seed), false);
            begin();
            DataStream<String> joined = (full ? orders.fullOuterJoin(payments) : orders.leftOuterJoin(payments))
                    .where(Order::key)
                    .equalTo(Payment::payer)
                    .window(SlidingEventTimeWindows.of(ofMillis(10), ofMillis(5)))
                    .apply((order, payment, out) -> out.collect(order + " " + payment));

            Map<Long, List<Object>> windows = new HashMap<>();
            long watermark = Long.MIN_VALUE;
            long late = 0;
            for (Move move : moves) {
                long newest = Math.floorDiv(move.time(), 5) * 5 + 9;
                if (move.element() == null) {
                    watermark = move.time();
                    continue;
                }
                late += newest <= watermark ? 1 : 0;
                for (long last = newest; last >= move.time() && last > watermark; last -= 5) {
                    windows.computeIfAbsent(last, unused -> new ArrayList<>()).add(move.element());
                }
            }
            List<String> expected = new ArrayList<>();
            windows.forEach((last, elements) -> pairs(elements, full).forEach(pair -> expected.add(last + " " + pair)));

            assertThat(play(joined, moves, seed).stream().flatMap(List::stream))
                    .as("seed %d", seed)
                    .containsExactlyInAnyOrderElementsOf(expected);
            assertThat(stats.lateElements()).isEqualTo(late);
            assertThat(stats.liveKeys()).isZero();
        }
    }

    private static List<String> pairs(List<Object> elements, boolean full) {
        List<String> pairs = new ArrayList<>();
        for (Object element : elements) {
            if (element instanceof Order order) {
                List<Object> partners =
                        elements.stream().filter(other -> matches(order, other)).toList();
                partners.forEach(payment -> pairs.add(order + " " + payment));
                if (partners.isEmpty()) {
                    pairs.add(order + " null");
                }
            } else if (full && elements.stream().noneMatch(other -> matches(other, element))) {
                pairs.add("null " + element);
            }
        }
        return pairs;
    }

    private static boolean matches(Object a, Object b) {
        return a instanceof Order order
                && b instanceof Payment payment
                && order.key().equals(payment.payer());
    }

    /** It loses the id, which shows that it was used. */
    private static final class KeyOnly implements Codec<Order> {
        @Override
        public void write(Order order, DataOutput out) throws IOException {
            out.writeUTF(order.key());
        }

        @Override
        public Order read(DataInput in) throws IOException {
            return new Order(in.readUTF(), -1);
        }
    }

    private void joinIds(DataStream<Order> second) {
        payments.join(second)
                .where(Payment::payer)
                .equalTo(Order::key)
                .window(TumblingEventTimeWindows.of(ofMillis(10)))
                .apply((payment, order) -> payment.id() + " " + order.id())
                .forEach(seen::add);
    }

    @Test
    void oneStreamMayHaveACodecAndACheckpointKnowsWhich() {
        begin();
        joinIds(orders.withCodec(new KeyOnly()));
        for (long seed : new long[] {0, 1}) {
            try (var run = new RandomlyRestartedJob(pipeline, folder, seed)) {
                run.job().push(orders, new Order("a", 1), 0);
                run.job().push(payments, new Payment(2, "a"), 0);
                run.job(1).finish();
            }
        }
        assertThat(seen).containsExactly("2 -1", "2 -1");

        begin();
        joinIds(orders);
        assertThatThrownBy(() -> new RandomlyRestartedJob(pipeline, folder, 1))
                .hasMessageContaining("second stream's codec is its own");
    }
}
