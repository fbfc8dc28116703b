package io.mullion.bench;

import io.mullion.bench.FlinkWindows.Result;
import java.util.function.Supplier;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.event.WatermarkEvent;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.runtime.operators.windowing.EvictingWindowOperator;
import org.apache.flink.streaming.runtime.operators.windowing.WindowOperatorBuilder;
import org.apache.flink.streaming.runtime.streamrecord.LatencyMarker;
import org.apache.flink.streaming.runtime.streamrecord.RecordAttributes;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.util.OutputTag;

/**
 * Flink's window operator at its best: heap state by default, one key group, object reuse, no checkpoints and no network. The test
 * harness only sets the operator up; events go straight to it.
 */
final class FlinkEngine implements MeasuredEngine {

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
            OneInputStreamOperator<Event, Result> operator = operator(FlinkWindows.of(workload), workload);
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

        private <W extends Window> OneInputStreamOperator<Event, Result> operator(
                FlinkWindows<W> parts, Workload workload) {
            var builder = new WindowOperatorBuilder<Event, K, W>(
                    parts.assigner(),
                    parts.trigger(),
                    new ExecutionConfig().enableObjectReuse(),
                    Types.POJO(Event.class),
                    selector,
                    type);
            if (parts.evictor() != null) {
                builder.evictor(parts.evictor());
            }
            return workload == Workload.BUFFER
                    ? builder.process(new FlinkWindows.HashAll<K, W>())
                    : builder.aggregate(
                            FlinkWindows.function(workload),
                            new FlinkWindows.Label<K, W>(),
                            Types.POJO(TotalAggregate.Total.class));
        }
    }

    private record ToChecksum(Checksum out) implements Output<StreamRecord<Result>> {
        @Override
        public void collect(StreamRecord<Result> record) {
            record.getValue().addTo(out);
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
