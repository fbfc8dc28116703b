package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.flink.Functions.Show;
import io.mullion.flink.Functions.Sum;
import io.mullion.triggers.DeltaTrigger;
import io.mullion.windows.TimeWindow;
import java.util.List;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.RichReduceFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

/** What cannot run is refused while the job is being built. */
class RefusalTest {
    private static final TumblingEventTimeWindows TUMBLING = TumblingEventTimeWindows.of(ofMillis(10));

    private final MullionKeyedStream<Event, String> keyed = Mullion.on(Harness.keyed());

    @Test
    void aRichReduceFunction() {
        var rich = new RichReduceFunction<Event>() {
            @Override
            public Event reduce(Event a, Event b) {
                return a;
            }
        };
        assertThatThrownBy(() -> keyed.window(TUMBLING).reduce(rich)).hasMessageContaining("cannot be a rich function");
        assertThatThrownBy(() -> keyed.window(TUMBLING).reduce(Mullion.combinable(rich)))
                .hasMessageContaining("cannot be a rich function");
    }

    @Test
    void aTriggerThatCannotMergeSessions() {
        var trigger = DeltaTrigger.<Event, TimeWindow>of(1, (a, b) -> 0);
        assertThatThrownBy(() -> keyed.window(EventTimeSessionWindows.withGap(ofMillis(1)))
                        .trigger(trigger))
                .hasMessageContaining("merge");
    }

    @Test
    void flinksFunctionOnAWindowThatFlinkDoesNotHave() {
        assertThatThrownBy(() -> keyed.window(new MullionPartsTest.ByParity()).process(new Show<>()))
                .hasMessageContainingAll("Parity", "Use Mullion's ProcessWindowFunction");
    }

    @Test
    void aFunctionThatCannotBeSent() {
        Object local = new Object();
        assertThatThrownBy(() -> keyed.window(TUMBLING).aggregate(Aggregates.sumLong(event -> local.hashCode())))
                .hasMessageContaining("not serializable");
    }

    private static final class Keep<A> implements AggregateFunction<Event, A, Long> {
        @Override
        public A createAccumulator() {
            return null;
        }

        @Override
        public A add(Event event, A accumulator) {
            return accumulator;
        }

        @Override
        public Long getResult(A accumulator) {
            return 0L;
        }

        @Override
        public A merge(A a, A b) {
            return a;
        }
    }

    @Test
    void anAccumulatorOfUnknownType() {
        assertThatThrownBy(() -> keyed.window(TUMBLING).aggregate(new Keep<String>()))
                .hasMessageContaining("Give it with accumulatorType");
        keyed.window(TUMBLING).accumulatorType(Types.STRING).aggregate(new Keep<String>());
    }

    @Test
    void anAccumulatorThatNeedsKryoWhereThatIsForbidden() {
        var env = new StreamExecutionEnvironment(new Configuration().set(PipelineOptions.GENERIC_TYPES, false));
        var windows = Mullion.on(new Script().keyed(env)).window(TUMBLING);
        windows.aggregate(new Sum());
        assertThatThrownBy(() ->
                        windows.accumulatorType(Types.GENERIC(Object.class)).aggregate(new Keep<>()))
                .hasMessageContaining("Generic types have been disabled");
    }

    @Test
    void aResultOfUnknownType() {
        assertThatThrownBy(() -> keyed.window(TUMBLING)
                        .aggregate(Aggregates.first((Event event) -> List.of(event.key())))
                        .print())
                .hasMessageContaining("returns(");
    }

    @Test
    void anEmptyCache() {
        assertThatThrownBy(() -> keyed.window(TUMBLING).cacheBytes(0)).hasMessageContaining("at least 1");
    }
}
