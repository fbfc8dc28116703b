package io.mullion;

import static io.mullion.Timeline.ms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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

    private static Timeline eachElement(Body body) {
        return Timeline.of(s -> s.countWindow(1).process(with(body)));
    }

    @Test
    void windowStateAndGlobalStateAreApartEvenUnderOneName() {
        var descriptor = new ReducingStateDescriptor<>("count", Long::sum, Long.class);
        Timeline.of(s -> s.window(TumblingEventTimeWindows.of(ms(10)))
                        .allowedLateness(ms(100))
                        .process(with((window, global, value) -> {
                            window.getReducingState(descriptor).add(value);
                            global.getReducingState(descriptor).add(value);
                            return window.getReducingState(descriptor).get() + "/"
                                    + global.getReducingState(descriptor).get();
                        })))
                .watermark(50)
                .element("a", 1, 1)
                .emits("a [0,10) 1/1")
                .element("a", 11, 2)
                .emits("a [10,20) 2/3")
                .element("b", 1, 8)
                .emits("b [0,10) 8/8")
                .element("a", 2, 4)
                .emits("a [0,10) 5/7");
    }

    @Test
    void valueState() {
        eachElement((window, global, value) -> {
                    ValueState<Long> state = global.getState(new ValueStateDescriptor<>("n", Long.class));
                    String before = String.valueOf(state.value());
                    state.update(value == 0 ? null : value);
                    return before;
                })
                .untimed("a", 5)
                .emits("a null")
                .has(JobStats::liveKeys, 1)
                .untimed("a", 0)
                .emits("a 5")
                .has(JobStats::liveKeys, 0);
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
                .untimed("a", 1)
                .emits("a []")
                .untimed("a", 2)
                .emits("a [1, -1]")
                .untimed("a", 0)
                .emits("a [1, -1, 2, -2]")
                .has(JobStats::liveKeys, 0);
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
                .untimed("a", 2)
                .emits("a [2=x] false")
                .untimed("a", 1)
                .emits("a [2=x, 1=x] false")
                .untimed("a", 2)
                .emits("a [2=xx, 1=x] false")
                .untimed("a", 0)
                .emits("a [] true")
                .has(JobStats::liveKeys, 0);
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
                .untimed("a", 1)
                .emits("a 1")
                .untimed("a", 2)
                .emits("a 12");
    }

    @Test
    void oneNameHasOneKind() {
        Timeline timeline = eachElement((window, global, value) -> {
            global.getState(new ValueStateDescriptor<>("n", Long.class));
            return global.getListState(new ListStateDescriptor<>("n", Long.class));
        });
        assertThat(timeline.failsAt("a", 0, 0))
                .hasMessageContaining("\"n\" is value state, but is asked for as list state");
    }

    @Test
    void sessionsHaveNoWindowState() {
        Body body = (window, global, value) -> window.getState(new ValueStateDescriptor<>("n", Long.class));
        Timeline timeline = Timeline.of(
                s -> s.window(EventTimeSessionWindows.withGap(ms(5))).process(with(body)));
        assertThat(timeline.element("a", 0, 0).failsAtWatermark(4))
                .hasCauseInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("globalState()");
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
                .aggregate(Timeline.sum(), new RunningTotal())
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
                .aggregate(Timeline.sum(), new RunningTotal())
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
                .untimed("a", 1)
                .emits("a [1]");
    }
}
