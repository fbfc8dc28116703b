package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.flink.Functions.Show;
import io.mullion.flink.Functions.Sum;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.RichWindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Functions that were written for Flink's windows work unchanged. */
@ExtendWith(Cluster.class)
class FlinkFunctionsTest {
    private static final OutputTag<Event> LATE = new OutputTag<>("late") {};
    private static final OutputTag<Tuple2<String, Long>> SIDE = new OutputTag<>("side") {};

    /** Uses all that its context offers. */
    private static final class Stateful extends ProcessWindowFunction<Long, String, String, TimeWindow> {
        private static final ValueStateDescriptor<Long> FIRINGS = new ValueStateDescriptor<>("firings", Types.LONG);
        private static final ValueStateDescriptor<Long> CLEARED = new ValueStateDescriptor<>("cleared", Types.LONG);

        @Override
        public void process(String key, Context context, Iterable<Long> sums, Collector<String> out) throws Exception {
            long firings = increment(context.windowState().getState(FIRINGS));
            Long cleared = context.globalState().getState(CLEARED).value();
            out.collect(key + " " + context.window() + " " + sums.iterator().next() + " " + firings + " " + cleared);
            context.output(SIDE, Tuple2.of(key, firings));
        }

        @Override
        public void clear(Context context) throws Exception {
            context.windowState().getState(FIRINGS).clear();
            increment(context.globalState().getState(CLEARED));
        }
    }

    private static final class Rich extends RichWindowFunction<Event, String, String, TimeWindow> {
        private transient ValueState<Long> windows;

        @Override
        public void open(OpenContext context) {
            windows = getRuntimeContext().getState(new ValueStateDescriptor<>("windows", Types.LONG));
        }

        @Override
        public void apply(String key, TimeWindow window, Iterable<Event> events, Collector<String> out)
                throws Exception {
            out.collect(key + " " + window + " " + events.iterator().next() + " " + increment(windows));
        }
    }

    /** Numbers its results through operator state. */
    private static final class Numbering extends ProcessWindowFunction<Event, Long, String, TimeWindow>
            implements CheckpointedFunction {
        private transient ListState<Long> state;
        private long count;

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            state = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("count", Types.LONG));
            state.get().forEach(stored -> count += stored);
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) throws Exception {
            state.update(List.of(count));
        }

        @Override
        public void process(String key, Context context, Iterable<Event> events, Collector<Long> out) {
            out.collect(++count);
        }
    }

    private static long increment(ValueState<Long> state) throws Exception {
        state.update(state.value() == null ? 1 : state.value() + 1);
        return state.value();
    }

    private StreamExecutionEnvironment job(Configuration config, Script script, boolean mullion) {
        var env = new StreamExecutionEnvironment(config);
        var keyed = script.keyed(env);
        var pairs = keyed.map(
                        event -> Tuple2.of(event.key(), event.value()),
                        Types.<Tuple2<String, Long>>TUPLE(Types.STRING, Types.LONG))
                .keyBy(pair -> pair.f0, Types.STRING);
        // It changes its first argument, and as an anonymous class it holds this test, which cannot be serialized.
        var inPlace = new ReduceFunction<Tuple2<String, Long>>() {
            @Override
            public Tuple2<String, Long> reduce(Tuple2<String, Long> a, Tuple2<String, Long> b) {
                a.f1 += b.f1;
                return a;
            }
        };
        Map<String, DataStream<?>> streams = new TreeMap<>();
        SingleOutputStreamOperator<String> stateful;
        if (mullion) {
            var tumbling = TumblingEventTimeWindows.of(ofMillis(100));
            var sliding = SlidingEventTimeWindows.of(ofMillis(100), ofMillis(50));
            stateful = Mullion.on(keyed)
                    .window(sliding)
                    .allowedLateness(ofMillis(33))
                    .sideOutputLateData(LATE)
                    .cacheBytes(1)
                    .aggregate(Mullion.combinable(new Sum()), new Stateful());
            streams.put(
                    "rich", Mullion.on(keyed).window(tumbling).apply(new Rich()).uid("rich"));
            streams.put(
                    "numbers",
                    Mullion.on(keyed).window(tumbling).process(new Numbering()).uid("numbers"));
            streams.put(
                    "pairs", Mullion.on(pairs).window(sliding).reduce(inPlace).uid("pairs"));
            streams.put(
                    "chained",
                    Mullion.on(Mullion.on(keyed)
                                    .window(tumbling)
                                    .reduce(Functions::add)
                                    .uid("first")
                                    .keyBy(Event::key))
                            .window(sliding)
                            .process(new Show<>())
                            .uid("second"));
        } else {
            var tumbling =
                    org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows.of(ofMillis(100));
            var sliding = org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows.of(
                    ofMillis(100), ofMillis(50));
            stateful = keyed.window(sliding)
                    .allowedLateness(ofMillis(33))
                    .sideOutputLateData(LATE)
                    .aggregate(new Sum(), new Stateful());
            streams.put("rich", keyed.window(tumbling).apply(new Rich()));
            streams.put("numbers", keyed.window(tumbling).process(new Numbering()));
            // On the heap, Flink's overlapping windows would share the element that this function changes.
            streams.put("pairs", pairs.window(sliding).reduce((a, b) -> Tuple2.of(a.f0, a.f1 + b.f1)));
            streams.put(
                    "chained",
                    keyed.window(tumbling)
                            .reduce(Functions::add)
                            .keyBy(Event::key)
                            .window(sliding)
                            .process(new Show<>()));
        }
        streams.put("stateful", stateful.uid("stateful").name("Stateful"));
        streams.put("late", stateful.getSideOutput(LATE));
        streams.put("side", stateful.getSideOutput(SIDE));
        Results.gather(streams);
        return env;
    }

    @Test
    void onTheHeapWithObjectReuse(@TempDir Path folder) throws Exception {
        assertFlinksResultsAcrossASavepoint("hashmap", true, folder);
    }

    @Tag("slow")
    @Test
    void onRocksDb(@TempDir Path folder) throws Exception {
        assertFlinksResultsAcrossASavepoint("rocksdb", false, folder);
    }

    private void assertFlinksResultsAcrossASavepoint(String backend, boolean objectReuse, Path folder)
            throws Exception {
        Cluster.run(job(Cluster.config("hashmap", 1), Script.random(600), false), null);
        List<String> expected = Results.all();
        assertThat(Results.of("late")).isNotEmpty();
        assertThat(Results.of("side")).contains("(k0,2)");

        Configuration config = Cluster.config(backend, 1).set(PipelineOptions.OBJECT_REUSE, objectReuse);
        String savepoint =
                Cluster.save(Cluster.start(job(config, Script.random(600).haltAt(380), true), null), folder);
        Cluster.run(job(config, Script.random(600), true), savepoint);

        assertThat(Results.all()).isEqualTo(expected);
    }
}
