package io.mullion.bench;

import java.time.Duration;
import java.util.function.Supplier;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.event.WatermarkEvent;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.GlobalWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.evictors.CountEvictor;
import org.apache.flink.streaming.api.windowing.evictors.Evictor;
import org.apache.flink.streaming.api.windowing.evictors.TimeEvictor;
import org.apache.flink.streaming.api.windowing.triggers.CountTrigger;
import org.apache.flink.streaming.api.windowing.windows.GlobalWindow;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.runtime.operators.windowing.EvictingWindowOperator;
import org.apache.flink.streaming.runtime.operators.windowing.WindowOperatorBuilder;
import org.apache.flink.streaming.runtime.streamrecord.LatencyMarker;
import org.apache.flink.streaming.runtime.streamrecord.RecordAttributes;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/**
 * Flink's window operator at its best: heap state by default, one key group, object reuse, no checkpoints and no network. The test
 * harness only sets the operator up; events go straight to it.
 */
final class FlinkEngine implements Engine {
    private record Result(Object key, long start, long end, long value) {}

    private final Supplier<StateBackend> backend;

    FlinkEngine() {
        this(HashMapStateBackend::new);
    }

    FlinkEngine(Supplier<StateBackend> backend) {
        this.backend = backend;
    }

    @Override
    public Operator open(Case of, Checksum out) throws Exception {
        return of.variant() == Case.Variant.STRINGS
                ? new Keyed<>(event -> ((Event.Named) event).name, Types.STRING).open(of.workload(), backend.get(), out)
                : new Keyed<>(event -> event.key, Types.LONG).open(of.workload(), backend.get(), out);
    }

    private record Keyed<K>(KeySelector<Event, K> selector, TypeInformation<K> type) {
        Operator open(Workload workload, StateBackend backend, Checksum out) throws Exception {
            OneInputStreamOperator<Event, Result> operator = operator(workload);
            var harness = new KeyedOneInputStreamOperatorTestHarness<>(operator, selector, type, 1, 1, 0);
            harness.getExecutionConfig().enableObjectReuse();
            harness.setStateBackend(backend);
            harness.setOutputCreator(serializer -> new ToChecksum(out));
            harness.open();

            // The evicting operator keeps the records that it is given.
            StreamRecord<Event> reused =
                    operator instanceof EvictingWindowOperator ? null : new StreamRecord<>(new Event());
            return new Operator() {
                @Override
                public void process(Event[] events, int from, int to) throws Exception {
                    for (int i = from; i < to; i++) {
                        Event event = events[i];
                        StreamRecord<Event> record = reused == null
                                ? new StreamRecord<>(event, event.timestamp)
                                : reused.replace(event, event.timestamp);
                        operator.setKeyContextElement(record);
                        operator.processElement(record);
                    }
                }

                @Override
                public void watermark(long watermark) throws Exception {
                    operator.processWatermark(new Watermark(watermark));
                }

                @Override
                public void finish() throws Exception {
                    watermark(Long.MAX_VALUE);
                    harness.close();
                }
            };
        }

        private OneInputStreamOperator<Event, Result> operator(Workload workload) {
            Duration size = Duration.ofMillis(workload.size);
            Duration slide = Duration.ofMillis(workload.slide);
            return switch (workload) {
                case TUMBLE, TUMBLE_WIDE -> aggregate(window(TumblingEventTimeWindows.of(size)), new Fold.Sum());
                case SLIDE_60 -> aggregate(window(SlidingEventTimeWindows.of(size, slide)), new Fold.Sum());
                case SLIDE_1440 -> aggregate(window(SlidingEventTimeWindows.of(size, slide)), new Fold.Max());
                case SLIDE_OPAQUE -> aggregate(window(SlidingEventTimeWindows.of(size, slide)), new Fold.Hash());
                case SESSION -> aggregate(window(EventTimeSessionWindows.withGap(size)), new Fold.Count());
                case COUNT_SLIDE -> aggregate(global(workload.slide, CountEvictor.of(workload.size)), new Fold.Sum());
                case TIME_EVICT -> aggregate(global(workload.slide, TimeEvictor.of(size)), new Fold.Max());
                case BUFFER -> window(TumblingEventTimeWindows.of(size)).process(new HashAll<>());
            };
        }

        private <W extends Window> WindowOperatorBuilder<Event, K, W> window(WindowAssigner<Object, W> assigner) {
            ExecutionConfig config = new ExecutionConfig().enableObjectReuse();
            return new WindowOperatorBuilder<>(
                    assigner, assigner.getDefaultTrigger(), config, Types.POJO(Event.class), selector, type);
        }

        private WindowOperatorBuilder<Event, K, GlobalWindow> global(int count, Evictor<Object, GlobalWindow> evictor) {
            WindowOperatorBuilder<Event, K, GlobalWindow> builder = window(GlobalWindows.create());
            builder.trigger(CountTrigger.of(count));
            builder.evictor(evictor);
            return builder;
        }

        private <W extends Window> OneInputStreamOperator<Event, Result> aggregate(
                WindowOperatorBuilder<Event, K, W> builder, Fold function) {
            return builder.aggregate(function, new Label<K, W>(), Types.POJO(Fold.Total.class));
        }
    }

    private static final class Label<K, W extends Window> implements WindowFunction<Long, Result, K, W> {
        @Override
        public void apply(K key, W window, Iterable<Long> aggregate, Collector<Result> out) {
            long value = aggregate.iterator().next();
            out.collect(
                    window instanceof TimeWindow time
                            ? new Result(key, time.getStart(), time.getEnd(), value)
                            : new Result(key, 0, 0, value));
        }
    }

    private static final class HashAll<K> extends ProcessWindowFunction<Event, Result, K, TimeWindow> {
        @Override
        public void process(K key, Context context, Iterable<Event> events, Collector<Result> out) {
            out.collect(new Result(
                    key, context.window().getStart(), context.window().getEnd(), Fold.hash(events)));
        }
    }

    private record ToChecksum(Checksum out) implements Output<StreamRecord<Result>> {
        @Override
        public void collect(StreamRecord<Result> record) {
            Result result = record.getValue();
            out.add(result.key, result.start, result.end, result.value);
        }

        @Override
        public <X> void collect(OutputTag<X> tag, StreamRecord<X> record) {
            throw new IllegalStateException("No workload has a side output.");
        }

        @Override
        public void emitWatermark(Watermark watermark) {}

        @Override
        public void emitWatermark(WatermarkEvent watermark) {}

        @Override
        public void emitWatermarkStatus(WatermarkStatus status) {}

        @Override
        public void emitLatencyMarker(LatencyMarker marker) {}

        @Override
        public void emitRecordAttributes(RecordAttributes attributes) {}

        @Override
        public void close() {}
    }
}
