package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimestampedValue;
import io.mullion.flink.Functions.Show;
import io.mullion.flink.Harness.Windows;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Collector;
import io.mullion.functions.OutputTag;
import io.mullion.functions.ReduceFunction;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.process.WindowFunction;
import io.mullion.state.ValueState;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.DeltaTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Window;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Mullion's own aggregates, functions, assigners, triggers and evictors on Flink. */
@ExtendWith(Cluster.class)
public class MullionPartsTest {
    private static final TumblingEventTimeWindows TUMBLING = TumblingEventTimeWindows.of(ofMillis(10));

    /** Gives one key the values 4, 1 and 7 at the times 3, 1 and 6, with a restore after each, and then ends. */
    private static List<Object> play(Windows windows) throws Exception {
        List<Object> results = new ArrayList<>();
        OperatorSubtaskState state = null;
        for (long[] step : new long[][] {{3, 4}, {1, 1}, {6, 7}, {}}) {
            try (Harness harness = new Harness("hashmap", windows)) {
                InstantiationUtil.serializeObject(harness.flink.getOperatorFactory());
                harness.restore(state);
                if (step.length == 0) {
                    harness.watermark(Long.MAX_VALUE);
                } else {
                    state = harness.element("a", step[0], step[1]).snapshot();
                }
                results.addAll(harness.results());
            }
        }
        return results;
    }

    public record Summary(long count, double mean) {}

    private static Arguments gives(AggregateFunction<Event, ?, ?> aggregate, Object expected) {
        return Arguments.of(expected, aggregate);
    }

    static Stream<Arguments> aggregates() {
        return Stream.of(
                gives(Aggregates.count(), 3L),
                gives(Aggregates.sumLong(Event::value), 12L),
                gives(Aggregates.minLong(Event::value), 1L),
                gives(Aggregates.maxLong(Event::value), 7L),
                gives(Aggregates.sumDouble(Event::value), 12.0),
                gives(Aggregates.minDouble(Event::value), 1.0),
                gives(Aggregates.maxDouble(Event::value), 7.0),
                gives(Aggregates.average(Event::value), 4.0),
                gives(Aggregates.variance(Event::value), 9.0),
                gives(Aggregates.standardDeviation(Event::value), 3.0),
                gives(Aggregates.first(event -> event), new Event("a", 1, 1)),
                gives(Aggregates.last(event -> new Summary(event.value(), 0)), new Summary(7, 0)),
                gives(Aggregates.last(event -> Tuple2.of(event, (String) null)), Tuple2.of(new Event("a", 6, 7), null)),
                gives(Aggregates.all(Aggregates.count(), Aggregates.first(Event::key)), List.of(3L, "a")),
                gives(
                        Aggregates.<Event, Long, Double, Summary>combine(
                                Aggregates.count(), Aggregates.average(Event::value), Summary::new),
                        new Summary(3, 4)));
    }

    @ParameterizedTest
    @MethodSource("aggregates")
    void eachAggregateIsRestored(Object expected, AggregateFunction<Event, ?, Object> aggregate) throws Exception {
        var sliding = SlidingEventTimeWindows.of(ofMillis(20), ofMillis(10));
        assertThat(play(keyed -> Mullion.on(keyed).window(sliding).aggregate(aggregate, new Show<>())))
                .containsExactly("a -10..10 [" + show(expected) + "]", "a 0..20 [" + show(expected) + "]");
    }

    private static Object show(Object value) {
        return value instanceof Event event ? event.value() : value;
    }

    @Test
    void aDeltaTriggerRemembersItsElement() throws Exception {
        assertThat(play(keyed -> Mullion.on(keyed)
                        .window(GlobalWindows.create())
                        .trigger(DeltaTrigger.<Event, GlobalWindow>of(
                                2, (last, next) -> (double) (next.value() - last.value())))
                        .process(new Show<>())))
                .containsExactly("a all [4, 1, 7]");
    }

    @Test
    void anonymousFunctionsAreCutLoose() throws Exception {
        var max = new ReduceFunction<Event>() {
            @Override
            public Event reduce(Event a, Event b) {
                return a.value() > b.value() ? a : b;
            }
        };
        var describe = new WindowFunction<Event, String, String, TimeWindow>() {
            @Override
            public void apply(String key, TimeWindow window, Iterable<Event> events, Collector<String> out) {
                out.collect(
                        key + window.getEnd() + " " + events.iterator().next().value());
            }
        };
        assertThat(play(keyed -> Mullion.on(keyed)
                        .window(TUMBLING)
                        .reduce(Mullion.reducer(max), Mullion.processor(describe))
                        .returns(Types.STRING)))
                .containsExactly("a10 7");
    }

    /** A window of a kind that Flink does not have. */
    static final class Parity extends Window {
        final long remainder;

        Parity(long remainder) {
            this.remainder = remainder;
        }

        @Override
        public long maxTimestamp() {
            return 99;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Parity parity && remainder == parity.remainder;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(remainder);
        }
    }

    static final class ByParity extends WindowAssigner<Event, Parity> {
        @Override
        public Collection<Parity> assignWindows(Event event, long timestamp, WindowAssignerContext context) {
            return List.of(new Parity(event.value() % 2));
        }

        @Override
        public Trigger<Event, Parity> getDefaultTrigger() {
            return new AtEndIfRepeated();
        }

        @Override
        public boolean isEventTime() {
            return true;
        }
    }

    private static final class AtEndIfRepeated extends Trigger<Event, Parity> {
        private static final ValueStateDescriptor<Summary> SEEN = new ValueStateDescriptor<>("seen", Summary.class);

        @Override
        public TriggerResult onElement(Event event, long timestamp, Parity window, TriggerContext ctx)
                throws Exception {
            ValueState<Summary> seen = ctx.getPartitionedState(SEEN);
            seen.update(new Summary(seen.value() == null ? 1 : seen.value().count() + 1, 0));
            return TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onEventTime(long time, Parity window, TriggerContext ctx) throws Exception {
            return ctx.getPartitionedState(SEEN).value().count() > 1 ? TriggerResult.FIRE : TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onProcessingTime(long time, Parity window, TriggerContext ctx) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public void clear(Parity window, TriggerContext ctx) {
            ctx.getPartitionedState(SEEN).clear();
        }
    }

    private static final class WithoutEarly implements Evictor<Event, Parity> {
        @Override
        public void evictBefore(
                Iterable<TimestampedValue<Event>> events, int size, Parity window, EvictorContext context) {
            for (var each = events.iterator(); each.hasNext(); ) {
                if (each.next().getTimestamp() < 2) {
                    each.remove();
                }
            }
        }

        @Override
        public void evictAfter(
                Iterable<TimestampedValue<Event>> events, int size, Parity window, EvictorContext context) {}
    }

    @Test
    void usersMayWriteWindowsAssignersTriggersAndEvictors() throws Exception {
        assertThat(play(keyed -> Mullion.on(keyed).window(new ByParity()).aggregate(Aggregates.sumLong(Event::value))))
                .containsExactly(8L);
        assertThat(play(keyed -> Mullion.on(keyed)
                        .window(new ByParity())
                        .evictor(new WithoutEarly())
                        .aggregate(Aggregates.sumLong(Event::value))))
                .containsExactly(7L);
    }

    /** Gives the sum of the window before, and sends its own to a side output. */
    private static final class Previous extends ProcessWindowFunction<Long, Long, String, GlobalWindow> {
        @Override
        public void process(String key, Context context, Iterable<Long> sums, Collector<Long> out) throws Exception {
            ValueState<Long> previous =
                    context.globalState().getState(new ValueStateDescriptor<>("previous", Long.class));
            if (previous.value() != null) {
                out.collect(previous.value());
            }
            previous.update(sums.iterator().next());
            context.output(new OutputTag<String>("own"), key + previous.value());
        }
    }

    @Test
    void theStateOfAProcessFunctionIsRestored() throws Exception {
        assertThat(play(keyed -> Mullion.on(keyed)
                        .window(GlobalWindows.create())
                        .trigger(CountTrigger.of(1))
                        .aggregate(Aggregates.sumLong(Event::value), new Previous())))
                .containsExactly(4L, 5L);
    }

    @Test
    void aJobTellsTheTypesOfItsResultsAndFindsItsSideOutputs() throws Exception {
        var env = new StreamExecutionEnvironment(Cluster.config("hashmap", 2));
        var keyed =
                Mullion.on(new Script().element("a", 3, 4).element("a", 1, 1).keyed(env));
        var previous = keyed.countWindow(1).aggregate(Aggregates.sumLong(Event::value), new Previous());
        Results.gather(Map.of(
                "previous", previous,
                "own", previous.getSideOutput(new org.apache.flink.util.OutputTag<>("own", Types.STRING)),
                "count", keyed.window(TUMBLING).aggregate(Aggregates.count()),
                "max", keyed.window(TUMBLING).aggregate(Aggregates.maxDouble(Event::value)),
                "mean", keyed.window(TUMBLING).aggregate(Aggregates.average(Event::value)),
                "first",
                        keyed.window(TUMBLING)
                                .aggregate(Aggregates.first(Event::value))
                                .returns(Types.LONG),
                "lambdas",
                        keyed.window(TUMBLING)
                                .<String>reduce(
                                        (a, b) -> b, (key, window, events, out) -> out.collect(key + window.getEnd()))
                                .returns(Types.STRING)));
        Cluster.run(env, null);

        assertThat(Results.all())
                .containsExactly(
                        "count: 2",
                        "first: 1",
                        "lambdas: a10",
                        "max: 4.0",
                        "mean: 2.5",
                        "own: a1",
                        "own: a4",
                        "previous: 4");
    }
}
