package io.mullion.flink;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.metrics.groups.InternalOperatorMetricGroup;
import org.apache.flink.runtime.metrics.groups.UnregisteredMetricGroups.UnregisteredTaskMetricGroup;
import org.apache.flink.runtime.metrics.util.InterceptingOperatorMetricGroup;
import org.apache.flink.runtime.operators.testutils.MockEnvironment;
import org.apache.flink.runtime.state.StateBackendLoader;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;

/** One subtask of a window operator, whose elements, times and snapshots a test gives by hand. */
final class Harness implements AutoCloseable {
    static final int KEY_GROUPS = 8;

    /** Builds the operator. */
    interface Windows extends Function<KeyedStream<Event, String>, DataStream<?>> {}

    final KeyedOneInputStreamOperatorTestHarness<String, Object, Object> flink;
    private final MockEnvironment environment;
    private final InterceptingOperatorMetricGroup metrics = new InterceptingOperatorMetricGroup();

    Harness(String backend, Windows windows) throws Exception {
        this(backend, windows, 0, 1, Harness.class.getClassLoader());
    }

    Harness(String backend, Windows windows, int index, int parallelism, ClassLoader loader) throws Exception {
        this(backend, windows.apply(keyed()), index, parallelism, loader);
    }

    /** Runs the operator that gives these results. Its elements may be of any type, and its keys are texts. */
    @SuppressWarnings("unchecked")
    Harness(String backend, DataStream<?> results, int index, int parallelism, ClassLoader loader) throws Exception {
        var windows = (OneInputTransformation<Object, Object>) results.getTransformation();
        environment = MockEnvironment.builder()
                .setMaxParallelism(KEY_GROUPS)
                .setParallelism(parallelism)
                .setSubtaskIndex(index)
                .setManagedMemorySize(16 << 20)
                .setMetricGroup(new TaskMetrics())
                .setExecutionConfig(results.getExecutionConfig())
                .setUserCodeClassLoader(loader)
                .build();
        flink = new KeyedOneInputStreamOperatorTestHarness<>(
                windows.getOperator(),
                (KeySelector<Object, String>) windows.getStateKeySelector(),
                Types.STRING,
                environment);
        Configuration config = new Configuration().set(StateBackendOptions.STATE_BACKEND, backend);
        flink.setStateBackend(StateBackendLoader.loadStateBackendFromConfig(config, loader, null));
    }

    /** Flink 1.20 calls the first of these methods, and the newest 2.x the second. */
    @SuppressWarnings({"MissingOverride", "UnusedMethod", "UnusedVariable", "EffectivelyPrivate"})
    private final class TaskMetrics extends UnregisteredTaskMetricGroup {
        public InternalOperatorMetricGroup getOrAddOperator(OperatorID id, String name) {
            return metrics;
        }

        public InternalOperatorMetricGroup getOrAddOperator(OperatorID id, String name, Map<String, String> variables) {
            return metrics;
        }
    }

    /** Returns a stream to build on, which is never run. */
    static KeyedStream<Event, String> keyed() {
        return new StreamExecutionEnvironment().fromData(new Event("a", 0, 0)).keyBy(Event::key);
    }

    Harness open() throws Exception {
        flink.open();
        return this;
    }

    Harness restore(OperatorSubtaskState state) throws Exception {
        flink.initializeState(state);
        return open();
    }

    Harness element(String key, long time, long value) throws Exception {
        flink.processElement(new Event(key, time, value), time);
        return this;
    }

    Harness element(Object element, long time) throws Exception {
        flink.processElement(element, time);
        return this;
    }

    Harness watermark(long time) throws Exception {
        flink.processWatermark(time);
        return this;
    }

    OperatorSubtaskState snapshot() throws Exception {
        return flink.snapshot(1, 1);
    }

    long counter(String name) {
        return ((Counter) metrics.get(name)).getCount();
    }

    /** Returns the results since the last call. */
    List<Object> results() {
        List<Object> results = new ArrayList<>(flink.extractOutputValues());
        flink.getOutput().clear();
        return results;
    }

    @Override
    public void close() {
        try {
            flink.getOperator().close();
            environment.close();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
