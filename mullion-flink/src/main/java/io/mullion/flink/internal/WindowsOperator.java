package io.mullion.flink.internal;

import io.mullion.assigners.MergingWindowAssigner;
import io.mullion.internal.user.Evaluator;
import io.mullion.internal.util.TimeDomain;
import io.mullion.internal.util.Times;
import io.mullion.windows.Timing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.functions.SerializerFactory;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.State;
import org.apache.flink.api.common.state.StateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.DefaultKeyedStateStore;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.runtime.state.heap.HeapKeyedStateBackend;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.operators.sorted.state.BatchExecutionKeyedStateBackend;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.api.windowing.windows.GlobalWindow;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.OutputTag;
import org.apache.flink.util.StateMigrationException;
import org.jspecify.annotations.Nullable;

/**
 * The Flink operator of one window definition. It uses only those parts of Flink's runtime that are the same in 1.20
 * and 2.x.
 *
 * @param <T> the type of the elements
 * @param <R> the type of the results
 * @param <K> the type of the key
 */
public final class WindowsOperator<T, R, K> extends AbstractUdfStreamOperator<R, Function>
        implements OneInputStreamOperator<T, R>, Triggerable<K, VoidNamespace> {
    private static final long serialVersionUID = 1;

    /** Flink's own window operator has state of this name too, so Flink refuses to restore the one as the other. */
    private static final String KEYS = "window-contents";

    final WindowIdentity identity = new WindowIdentity();
    private final OperatorSpec<T, ?, R, K, ?> spec;
    private transient @Nullable Subtask<T, ?, R, K, ?> subtask;
    private transient @Nullable ListState<byte[]> metadata;
    private transient @Nullable ListState<byte[]> subclasses;
    private transient @Nullable VersionedSerializers serializers;
    private transient boolean storeNextElement;

    /** Flink's base class needs a function. This one is used when the window function is not Flink's. */
    private static final class NoFunction implements Function {}

    /** The base class opens and closes the window function, if that function is Flink's. */
    private WindowsOperator(OperatorSpec<T, ?, R, K, ?> spec) {
        super(Objects.requireNonNullElseGet(spec.windowFunction().flinkFunction(), NoFunction::new));
        this.spec = spec;
    }

    /** Adds the operator of a definition to a job, and returns its results. */
    public static <T, R, K> SingleOutputStreamOperator<R> addTo(
            KeyedStream<T, K> input, OperatorSpec<T, ?, R, K, ?> spec, TypeInformation<R> resultType) {
        WindowsOperator<T, R, K> operator = new WindowsOperator<>(spec);
        SingleOutputStreamOperator<R> results =
                input.transform(spec.name(input.getExecutionConfig()), resultType, operator);
        operator.identity.attach(results);
        return results;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        metadata = unionState(context, "mullion-ledgers");
        subclasses = unionState(context, "mullion-subclasses");
        SubclassSnapshots restored = new SubclassSnapshots();
        for (byte[] ofSubtask : subclasses.get()) {
            restored.read(ofSubtask);
        }
        serializers = new VersionedSerializers(
                getExecutionConfig().getSerializerConfig(), getUserCodeClassloader(), restored);
    }

    private static ListState<byte[]> unionState(StateInitializationContext context, String name) throws Exception {
        return context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>(name, BytePrimitiveArraySerializer.INSTANCE));
    }

    private VersionedSerializers serializers() {
        return Objects.requireNonNull(serializers);
    }

    @Override
    public void open() throws Exception {
        subtask = start(spec);
        super.open();
        subtask.open();
    }

    private <X, W extends io.mullion.windows.Window> Subtask<T, X, R, K, W> start(
            OperatorSpec<T, X, R, K, W> definition) throws Exception {
        KeyGroupRange groups = ((CheckpointableKeyedStateBackend<?>) getKeyedStateBackend()).getKeyGroupRange();
        Services<W> services = new Services<>();
        Subtask<T, X, R, K, W> started = new Subtask<>(
                definition,
                identity,
                services,
                serializers(),
                new KeyGroupWatermarks(groups.getStartKeyGroup(), groups.getNumberOfKeyGroups()),
                Objects.requireNonNull(metadata).get());
        serializers().checkRestored();
        if (definition.keepsElements()) {
            try {
                services.logs.open();
            } catch (Exception e) {
                throw isRefusedMigration(e)
                        ? IncompatibleStateException.changedType("the elements are now " + definition.elementType(), e)
                        : e;
            }
        }
        storeNextElement = definition.isBuiltIn()
                && services.kind() != KeyedStateAccess.Kind.BATCH
                && getExecutionConfig().getSerializerConfig().hasGenericTypesDisabled();
        return started;
    }

    private static boolean isRefusedMigration(Exception e) {
        return ExceptionUtils.findThrowable(e, StateMigrationException.class).isPresent();
    }

    private Subtask<T, ?, R, K, ?> subtask() {
        return Objects.requireNonNull(subtask);
    }

    @Override
    public void processElement(StreamRecord<T> record) throws Exception {
        subtask().element(getKeyedStateBackend().getCurrentKey(), record.getValue(), record.getTimestamp());
        if (storeNextElement) {
            // Only a value shows whether it needs Kryo. If it does, the job should fail now and not at a checkpoint.
            storeNextElement = false;
            subtask().snapshot();
        }
    }

    @Override
    public void processWatermark(Watermark watermark) throws Exception {
        subtask().watermark(watermark.getTimestamp());
        super.processWatermark(watermark);
    }

    @Override
    public void onEventTime(InternalTimer<K, VoidNamespace> timer) throws Exception {
        subtask().timer(timer.getKey(), TimeDomain.EVENT, timer.getTimestamp());
    }

    @Override
    public void onProcessingTime(InternalTimer<K, VoidNamespace> timer) throws Exception {
        subtask().timer(timer.getKey(), TimeDomain.PROCESSING, timer.getTimestamp());
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        Objects.requireNonNull(metadata).update(List.of(subtask().snapshot()));
        Objects.requireNonNull(subclasses).update(List.of(serializers().writeSubclasses()));
    }

    @Override
    public void finish() throws Exception {
        super.finish();
        subtask().finish();
    }

    @Override
    public void close() throws Exception {
        try {
            if (subtask != null) {
                subtask.close();
            }
        } finally {
            super.close();
        }
    }

    private final class Services<W extends io.mullion.windows.Window> implements Subtask.Operator<T, R, K, W> {
        private final KeyedStateBackend<Object> backend = getKeyedStateBackend();
        private final InternalTimerService<VoidNamespace> timers =
                getInternalTimerService("mullion-wake-ups", VoidNamespaceSerializer.INSTANCE, WindowsOperator.this);
        private final Counter dropped = metrics.counter("numLateRecordsDropped");
        private final ValueState<byte[]> bytes;
        private final BufferedElements<T> logs =
                new BufferedElements<>(backend, serializers(), spec.elementType(), kind() != Kind.BATCH);
        private final TypeSerializer<T> elements = serializer(spec.elementType());
        private final boolean objectReuse = getExecutionConfig().isObjectReuseEnabled();
        private final int keyGroups = getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks();
        private final Map<String, OutputTag<Object>> sideTags = new HashMap<>();
        private final StreamRecord<R> result = new StreamRecord<>(null);

        Services() throws Exception {
            try {
                bytes = getPartitionedState(new ValueStateDescriptor<>(KEYS, BytePrimitiveArraySerializer.INSTANCE));
            } catch (Exception e) {
                throw isRefusedMigration(e) ? IncompatibleStateException.fromFlinksOperator(e) : e;
            }
        }

        private <V> TypeSerializer<V> serializer(TypeInformation<V> type) {
            return type.createSerializer(getExecutionConfig().getSerializerConfig());
        }

        @Override
        public Kind kind() {
            return backend instanceof HeapKeyedStateBackend
                    ? Kind.HEAP
                    : backend instanceof BatchExecutionKeyedStateBackend ? Kind.BATCH : Kind.SERIALIZING;
        }

        @Override
        public DirtyKeyLimit newDirtyKeyLimit() {
            return new DirtyKeyLimit(
                    getContainingTask().getEnvironment().getJobConfiguration(), kind(), this::wallClock);
        }

        @Override
        public @Nullable Object switchKey(@Nullable Object key) {
            Object before = backend.getCurrentKey();
            if (key != null) {
                setCurrentKey(key);
            }
            return before;
        }

        @Override
        public Object copyKey(Object key) {
            return backend.getKeySerializer().copy(key);
        }

        @Override
        public T keepElement(T element) {
            return objectReuse ? elements.copy(element) : element;
        }

        @Override
        public ValueState<byte[]> bytes() {
            return bytes;
        }

        @Override
        public ListState<Tuple2<T, Long>> log(long id) {
            return logs.select(id);
        }

        @Override
        public void setTimer(TimeDomain domain, long time) {
            if (domain == TimeDomain.EVENT) {
                timers.registerEventTimeTimer(VoidNamespace.INSTANCE, time);
            } else {
                timers.registerProcessingTimeTimer(VoidNamespace.INSTANCE, time);
            }
        }

        @Override
        public void deleteTimer(TimeDomain domain, long time) {
            if (domain == TimeDomain.EVENT) {
                timers.deleteEventTimeTimer(VoidNamespace.INSTANCE, time);
            } else {
                timers.deleteProcessingTimeTimer(VoidNamespace.INSTANCE, time);
            }
        }

        @Override
        public long wallClock() {
            return timers.currentProcessingTime();
        }

        @Override
        public int keyGroupOf(Object key) {
            return KeyGroupRangeAssignment.assignToKeyGroup(key, keyGroups);
        }

        @Override
        public void result(K key, W window, Timing timing, R value) {
            output.collect(result.replace(value, window.maxTimestamp()));
        }

        /** Flink finds a side output by its id, and takes the type from the tag of whoever reads it. */
        @Override
        @SuppressWarnings("unchecked") // Only elements are late.
        public <V> void side(io.mullion.functions.OutputTag<V> tag, V value, long timestamp) {
            OutputTag<T> lateTag = spec.lateTag();
            if (!tag.getId().equals(OperatorSpec.LATE)) {
                output(
                        sideTags.computeIfAbsent(tag.getId(), id -> new OutputTag<>(id, Types.GENERIC(Object.class))),
                        value,
                        timestamp);
            } else if (lateTag != null) {
                output(lateTag, (T) value, timestamp);
            } else {
                dropped.inc();
            }
        }

        @Override
        public <V> void output(OutputTag<V> tag, V value, long timestamp) {
            output.collect(
                    tag, timestamp == Times.NONE ? new StreamRecord<>(value) : new StreamRecord<>(value, timestamp));
        }

        @Override
        public KeyedStateStore globalState() {
            return getKeyedStateStore();
        }

        @Override
        public KeyedStateStore windowState(Window window) {
            SerializerFactory factory = new SerializerFactory() {
                @Override
                public <V> TypeSerializer<V> createSerializer(TypeInformation<V> type) {
                    return serializer(type);
                }
            };
            return new DefaultKeyedStateStore(backend, factory) {
                @Override
                protected <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor) throws Exception {
                    if (spec.windowing().assigner() instanceof MergingWindowAssigner) {
                        throw new UnsupportedOperationException(Evaluator.NO_WINDOW_STATE);
                    }
                    return window instanceof TimeWindow time
                            ? backend.getPartitionedState(time, new TimeWindow.Serializer(), descriptor)
                            : backend.getPartitionedState(
                                    GlobalWindow.get(), new GlobalWindow.Serializer(), descriptor);
                }
            };
        }
    }
}
