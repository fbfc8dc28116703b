package io.mullion.conformance;

import static java.time.Duration.ofMillis;

import io.mullion.conformance.JoinCase.Move;
import io.mullion.conformance.JoinCase.Order;
import io.mullion.conformance.JoinCase.Payment;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.CoGroupFunction;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.GlobalWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.evictors.CountEvictor;
import org.apache.flink.streaming.api.windowing.evictors.Evictor;
import org.apache.flink.streaming.api.windowing.evictors.TimeEvictor;
import org.apache.flink.streaming.api.windowing.triggers.ContinuousEventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.CountTrigger;
import org.apache.flink.streaming.api.windowing.triggers.PurgingTrigger;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.util.TaggedUnion;

/** Plays a case on the operator that Flink's own {@code coGroup} or {@code join} builds. */
final class FlinkJoins {
    private FlinkJoins() {}

    /** Returns the results of each move, with their timestamps, sorted. */
    @SuppressWarnings({"unchecked", "try"}) // The harness's close() declares every exception.
    static List<List<String>> play(JoinCase given, boolean join) throws Exception {
        var step = (OneInputTransformation<TaggedUnion<Order, Payment>, String>)
                define(given, join).getTransformation();
        List<List<String>> results = new ArrayList<>();
        try (var harness = new KeyedOneInputStreamOperatorTestHarness<>(
                step.getOperator(),
                (KeySelector<TaggedUnion<Order, Payment>, String>) step.getStateKeySelector(),
                Types.STRING)) {
            harness.open();
            for (Move move : given.moves()) {
                if (move.element() instanceof Order order) {
                    harness.processElement(TaggedUnion.one(order), move.time());
                } else if (move.element() instanceof Payment payment) {
                    harness.processElement(TaggedUnion.two(payment), move.time());
                } else {
                    harness.processWatermark(move.time());
                }
                results.add(harness.extractOutputStreamRecords().stream()
                        .map(result -> result.getTimestamp() + " " + result.getValue())
                        .sorted()
                        .toList());
                harness.getOutput().clear();
            }
        }
        return results;
    }

    @SuppressWarnings("unchecked") // The parts do not look at the kind of window.
    private static DataStream<String> define(JoinCase given, boolean join) {
        var assigner = (WindowAssigner<Object, Window>)
                switch (given.assigner()) {
                    case "tumbling" -> TumblingEventTimeWindows.of(ofMillis(10));
                    case "sliding" -> SlidingEventTimeWindows.of(ofMillis(10), ofMillis(4));
                    case "session" -> EventTimeSessionWindows.withGap(ofMillis(5));
                    default -> (WindowAssigner<?, ?>) GlobalWindows.create();
                };
        Trigger<Object, Window> trigger = switch (given.trigger()) {
            case "count" -> CountTrigger.of(2);
            case "purging" -> PurgingTrigger.of(CountTrigger.of(3));
            case "continuous" -> ContinuousEventTimeTrigger.of(ofMillis(3));
            default -> null;
        };
        Evictor<Object, Window> evictor = switch (given.evictor()) {
            case "count" -> CountEvictor.of(3);
            case "time" -> TimeEvictor.of(ofMillis(4));
            default -> null;
        };
        var env = new StreamExecutionEnvironment();
        DataStream<Order> orders = env.fromData(new Order("", 0));
        DataStream<Payment> payments = env.fromData(new Payment(0, ""));
        boolean sorted = given.assigner().equals("session");
        JoinFunction<Order, Payment, String> pair = (order, payment) -> order + " " + payment;
        CoGroupFunction<Order, Payment, String> group =
                (first, second, out) -> out.collect(JoinCase.show(first, second, sorted));
        return join
                ? orders.join(payments)
                        .where(Order::key)
                        .equalTo(Payment::payer)
                        .window(assigner)
                        .trigger(trigger)
                        .evictor(evictor)
                        .allowedLateness(ofMillis(given.lateness()))
                        .apply(pair, Types.STRING)
                : orders.coGroup(payments)
                        .where(Order::key)
                        .equalTo(Payment::payer)
                        .window(assigner)
                        .trigger(trigger)
                        .evictor(evictor)
                        .allowedLateness(ofMillis(given.lateness()))
                        .apply(group, Types.STRING);
    }
}
