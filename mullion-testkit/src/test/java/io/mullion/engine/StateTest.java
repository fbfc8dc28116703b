package io.mullion.engine;

import static io.mullion.engine.Fixtures.GLOBAL;
import static io.mullion.engine.Fixtures.failsAlike;
import static io.mullion.engine.Fixtures.failsWith;
import static io.mullion.engine.Fixtures.ms;
import static io.mullion.engine.Fixtures.sum;
import static io.mullion.engine.Fixtures.timeline;
import static io.mullion.testkit.Timeline.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobStats;
import io.mullion.Pipeline;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Collector;
import io.mullion.process.OpenContext;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.process.RichWindowFunction;
import io.mullion.state.AggregatingStateDescriptor;
import io.mullion.state.KeyedStateStore;
import io.mullion.state.ListState;
import io.mullion.state.ListStateDescriptor;
import io.mullion.state.MapState;
import io.mullion.state.MapStateDescriptor;
import io.mullion.state.ReducingState;
import io.mullion.state.ReducingStateDescriptor;
import io.mullion.state.ValueState;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.testkit.Timeline;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.Window;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StateTest {
    private interface Body extends Serializable {
        Object run(KeyedStateStore window, KeyedStateStore global, long value) throws Exception;
    }

    /** Runs the body on each firing's last element, and emits what it returns. */
    private static <W extends Window> ProcessWindowFunction<Event, Object, String, W> with(Body body) {
        return new ProcessWindowFunction<>() {
            @Override
            public void process(String key, Context context, Iterable<Event> events, Collector<Object> out)
                    throws Exception {
                long last = 0;
                for (Event event : events) {
                    last = event.value();
                }
                out.collect(body.run(context.windowState(), context.globalState(), last));
            }
        };
    }

    private static Timeline<Event, String, Object> eachElement(Body body) {
        return timeline(s -> s.countWindow(1).process(with(body)));
    }

    @Test
    void windowStateAndGlobalStateAreApartEvenUnderOneName() {
        var descriptor = new ReducingStateDescriptor<>("count", Long::sum, Long.class);
        timeline(s -> s.window(TumblingEventTimeWindows.of(ms(10)))
                        .allowedLateness(ms(100))
                        .process(with((window, global, value) -> {
                            window.getReducingState(descriptor).add(value);
                            global.getReducingState(descriptor).add(value);
                            return window.getReducingState(descriptor).get() + "/"
                                    + global.getReducingState(descriptor).get();
                        })))
                .watermark(50)
                .element(new Event("a", 1), 1)
                .emits("a", window(0, 10), "1/1")
                .element(new Event("a", 2), 11)
                .emits("a", window(10, 20), "2/3")
                .element(new Event("b", 8), 1)
                .emits("b", window(0, 10), "8/8")
                .element(new Event("a", 4), 2)
                .emits("a", window(0, 10), "5/7")
                .mayLeaveWindowsOpen()
                .mayKeepState("count")
                .verify();
    }

    @Test
    void valueState() {
        eachElement((window, global, value) -> {
                    ValueState<Long> state = global.getState(new ValueStateDescriptor<>("n", Long.class));
                    String before = String.valueOf(state.value());
                    state.update(value == 0 ? null : value);
                    return before;
                })
                .element(new Event("a", 5))
                .emits("a", GLOBAL, "null")
                .has(JobStats::liveKeys, 1)
                .element(new Event("a", 0))
                .emits("a", GLOBAL, "5")
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void listState() {
        eachElement((window, global, value) -> {
                    ListState<Long> state = global.getListState(new ListStateDescriptor<>("l", Long.class));
                    String before = state.get().toString();
                    if (value == 0) {
                        state.update(List.of());
                    } else {
                        state.add(value);
                        state.addAll(List.of(-value));
                    }
                    return before;
                })
                .element(new Event("a", 1))
                .emits("a", GLOBAL, "[]")
                .element(new Event("a", 2))
                .emits("a", GLOBAL, "[1, -1]")
                .element(new Event("a", 0))
                .emits("a", GLOBAL, "[1, -1, 2, -2]")
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    @Test
    void mapStateLeavesWithItsLastEntry() {
        eachElement((window, global, value) -> {
                    MapState<Long, String> state =
                            global.getMapState(new MapStateDescriptor<>("m", Long.class, String.class));
                    if (value > 0) {
                        state.put(value, state.contains(value) ? state.get(value) + "x" : "x");
                    } else {
                        for (var entries = state.iterator(); entries.hasNext(); ) {
                            entries.next();
                            entries.remove();
                        }
                    }
                    List<Object> entries = new ArrayList<>();
                    state.entries().forEach(entries::add);
                    return entries + " " + state.isEmpty();
                })
                .element(new Event("a", 2))
                .emits("a", GLOBAL, "[2=x] false")
                .element(new Event("a", 1))
                .emits("a", GLOBAL, "[2=x, 1=x] false")
                .element(new Event("a", 2))
                .emits("a", GLOBAL, "[2=xx, 1=x] false")
                .element(new Event("a", 0))
                .emits("a", GLOBAL, "[] true")
                .has(JobStats::liveKeys, 0)
                .verify();
    }

    private static final class Concatenation implements AggregateFunction<Long, String, Integer> {
        @Override
        public String createAccumulator() {
            return "";
        }

        @Override
        public String add(Long value, String digits) {
            return digits + value;
        }

        @Override
        public Integer getResult(String digits) {
            return Integer.valueOf(digits);
        }

        @Override
        public String merge(String a, String b) {
            return a + b;
        }
    }

    @Test
    void aggregatingState() {
        var descriptor = new AggregatingStateDescriptor<>("digits", new Concatenation(), String.class);
        eachElement((window, global, value) -> {
                    global.getAggregatingState(descriptor).add(value);
                    return global.getAggregatingState(descriptor).get();
                })
                .element(new Event("a", 1))
                .emits("a", GLOBAL, 1)
                .element(new Event("a", 2))
                .emits("a", GLOBAL, 12)
                .mayKeepState("digits")
                .verify();
    }

    @Test
    void oneNameHasOneKind() {
        var timeline = eachElement((window, global, value) -> {
            global.getState(new ValueStateDescriptor<>("n", Long.class));
            return global.getListState(new ListStateDescriptor<>("n", Long.class));
        });
        failsWith(timeline.element(new Event("a", 0), 0), "\"n\" is value state, but is asked for as list state");
    }

    @Test
    void sessionsHaveNoWindowState() {
        Body body = (window, global, value) -> window.getState(new ValueStateDescriptor<>("n", Long.class));
        var timeline =
                timeline(s -> s.window(EventTimeSessionWindows.withGap(ms(5))).process(with(body)));
        failsAlike(
                timeline.element(new Event("a", 0), 0).watermark(4),
                failure -> assertThat(failure)
                        .hasCauseInstanceOf(UnsupportedOperationException.class)
                        .hasMessageContaining("globalState()"));
    }

    private static final class RunningTotal extends RichWindowFunction<Long, Long, String, GlobalWindow> {
        private transient ReducingState<Long> total;

        @Override
        public void open(OpenContext context) {
            total = getRuntimeContext().getReducingState(new ReducingStateDescriptor<>("total", Long::sum, Long.class));
        }

        @Override
        public void apply(String key, GlobalWindow window, Iterable<Long> sums, Collector<Long> out) throws Exception {
            total.add(sums.iterator().next());
            out.collect(total.get());
        }
    }

    @Test
    void handleFromOpenFollowsTheKey() {
        Pipeline pipeline = Pipeline.create();
        Input<Event> input = pipeline.input("events");
        List<Long> totals = new ArrayList<>();
        input.keyBy(Event::key)
                .countWindow(1)
                .aggregate(sum(), new RunningTotal())
                .forEach(totals::add);
        Job job = pipeline.start();
        List.of(new Event("a", 1), new Event("b", 2), new Event("a", 4)).forEach(event -> job.push(input, event));
        assertThat(totals).containsExactly(1L, 2L, 5L);
    }

    @Test
    void functionWithHandlesIsOpenInOnePlaceAtATime() {
        Pipeline pipeline = Pipeline.create();
        Input<Event> input = pipeline.input("events");
        List<Long> totals = new ArrayList<>();
        input.keyBy(Event::key)
                .countWindow(1)
                .aggregate(sum(), new RunningTotal())
                .forEach(totals::add);
        for (int round = 0; round < 2; round++) {
            try (Job job = pipeline.start()) {
                job.push(input, new Event("a", 1));
                assertThatThrownBy(pipeline::start).hasMessageContaining("two windows or jobs at once");
                job.push(input, new Event("a", 2));
            }
        }
        assertThat(totals).containsExactly(1L, 3L, 1L, 3L);
    }

    @Test
    void listThatWasReadDoesNotChangeWithTheState() {
        eachElement((window, global, value) -> {
                    ListState<Long> state = global.getListState(new ListStateDescriptor<>("l", Long.class));
                    state.add(value);
                    Iterable<Long> read = state.get();
                    state.add(-value);
                    return read;
                })
                .element(new Event("a", 1))
                .emits("a", GLOBAL, List.of(1L))
                .mayKeepState("l")
                .verify();
    }
}
