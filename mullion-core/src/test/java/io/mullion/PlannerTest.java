package io.mullion;

import static io.mullion.Fixtures.ms;
import static io.mullion.Fixtures.sum;
import static io.mullion.Fixtures.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.codec.StoredType;
import io.mullion.evictors.CountEvictor;
import io.mullion.evictors.DeltaEvictor;
import io.mullion.functions.AggregateFunction;
import io.mullion.internal.plan.Definition;
import io.mullion.internal.plan.Planner;
import io.mullion.internal.plan.Reduction;
import io.mullion.internal.plan.WindowFunctions;
import io.mullion.internal.plan.Windowing;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.EventTimeTrigger;
import io.mullion.triggers.ProcessingTimeTrigger;
import io.mullion.triggers.ProcessingTimeoutTrigger;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.TimeWindow;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class PlannerTest {
    private static final SlidingEventTimeWindows SLIDING = SlidingEventTimeWindows.of(ms(10), ms(5));

    private static String plan(Function<KeyedStream<Event, String>, WindowResults<?, ?, ?>> definition) {
        Pipeline pipeline = Pipeline.create();
        var unused = definition.apply(pipeline.<Event>input("events").keyBy(Event::key));
        try (Job job = pipeline.start()) {
            return job.plans().get(0).toString();
        }
    }

    @Test
    void choosesTheFastestThatIsRight() {
        assertThat(plan(s -> s.window(SLIDING).aggregate(sum())))
                .startsWith("SlidingEventTimeWindows(10ms, 5ms)\n")
                .contains("algorithm: aligned, slices");
        assertThat(plan(s -> s.window(SLIDING)
                        .trigger(EventTimeTrigger.create())
                        .sum(Event::value)
                        .name("total")))
                .startsWith("total\n")
                .contains("algorithm: aligned, slices");
        assertThat(plan(s -> s.window(SLIDING).apply(values()))).contains("aligned, buffered slices");
        assertThat(plan(s -> s.window(TumblingProcessingTimeWindows.of(ms(5))).reduce((a, b) -> a)))
                .contains("aligned, tumbling");
        assertThat(plan(s -> s.window(EventTimeSessionWindows.withGap(ms(5))).apply(values())))
                .contains(": session");
        assertThat(plan(s -> s.countWindow(5).apply(values()))).contains("counted, per-window");
        assertThat(plan(s -> s.countWindow(5, 2).aggregate(sum()))).contains("counted, queue");
    }

    @Test
    void saysWhatStandsInTheWay() {
        assertThat(plan(s -> s.window(SLIDING).reduce((a, b) -> a))).contains("aligned, per-window", "not Combinable");
        assertThat(plan(s -> s.window(SLIDING).trigger(CountTrigger.of(2)).aggregate(sum())))
                .contains(": general", "default trigger", "CountTrigger(2)");
        assertThat(plan(s -> s.window(SLIDING)
                        .trigger(ProcessingTimeTrigger.create())
                        .aggregate(sum())))
                .contains(": general");
        assertThat(plan(s -> s.window(SLIDING).evictor(CountEvictor.of(2)).aggregate(sum())))
                .contains(": general", "CountEvictor(2)");
        assertThat(plan(s -> s.countWindow(5, 2).apply(values()))).contains("counted, per-window", "Combinable");
    }

    @Test
    void theWindowEndTriggerIsFastUnlessEachWindowNeedsItsOwnState() {
        var atEnd = WindowEndTrigger.inEventTime();
        var sessions = EventTimeSessionWindows.withGap(ms(5));
        for (var fast : List.of(
                atEnd, atEnd.withEarlyFirings(ms(2)), atEnd.withEarlyFiringsByClock(ms(2)), atEnd.withLateFirings(2))) {
            assertThat(plan(s -> s.window(SLIDING).trigger(fast).aggregate(sum())))
                    .contains("aligned, slices");
        }
        assertThat(plan(s -> s.window(sessions).trigger(atEnd).aggregate(sum())))
                .contains(": session");
        assertThat(plan(s ->
                        s.window(SLIDING).trigger(atEnd.withEarlyFirings(2)).aggregate(sum())))
                .contains(": general", "withEarlyFirings(Duration)");
        assertThat(plan(s -> s.window(SLIDING)
                        .allowedLateness(ms(1))
                        .trigger(atEnd.withLateFirings(2))
                        .aggregate(sum())))
                .contains(": general", "without withLateFirings");
        assertThat(plan(s -> s.window(sessions)
                        .trigger(atEnd.withEarlyFirings(ms(2)))
                        .aggregate(sum())))
                .contains(": general", "sessions without early firings");
        assertThat(plan(s -> s.window(SLIDING)
                        .trigger(ContinuousEventTimeTrigger.of(ms(2)))
                        .aggregate(sum())))
                .contains(": general", "WindowEndTrigger with early firings at an interval");
    }

    @Test
    void definitionsAreSerializable() throws Exception {
        var definition = new Definition<Event, List<Object>, Object, String, TimeWindow>(
                Windowing.<Event, TimeWindow>of(SLIDING, StoredType.of(Event.class))
                        .withTrigger(ProcessingTimeoutTrigger.of(CountTrigger.<TimeWindow>of(2), ms(3)))
                        .withEvictor(DeltaEvictor.<Event, TimeWindow>of(1, (a, b) -> 0)),
                aggregate(Aggregates.all(sum(), Aggregates.average(Event::value), Aggregates.last(Event::key))),
                WindowFunctions.<List<Object>, Object, String, TimeWindow>of(
                        (key, window, in, out) -> out.collect(in)));
        var bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(definition);
        var copy = (Definition<?, ?, ?, ?, ?>)
                new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(Planner.plan(copy)).isEqualTo(Planner.plan(definition));
    }

    private static <A, R> Reduction<Event, R> aggregate(AggregateFunction<Event, A, R> function) {
        return new Reduction.Aggregate<Event, A, R>(function, StoredType.unknown());
    }
}
