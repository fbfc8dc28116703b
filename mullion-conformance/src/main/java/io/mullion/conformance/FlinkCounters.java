package io.mullion.conformance;

import static io.mullion.conformance.FunctionSpec.Counter.GLOBAL;
import static io.mullion.conformance.FunctionSpec.Counter.WINDOW;

import java.io.IOException;
import java.util.Objects;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;

/** What {@link CountingProcess} does, for a process function of Flink's. */
final class FlinkCounters {
    private FlinkCounters() {}

    static String text(FunctionSpec spec, ProcessWindowFunction<?, ?, ?, ?>.Context context, Iterable<?> contents)
            throws IOException {
        return ResultTexts.ofContents(spec, contents)
                + (spec.counts(WINDOW) ? " w=" + add(counter(context.windowState(), "w"), 1) : "")
                + (spec.counts(GLOBAL) ? " g=" + add(counter(context.globalState(), "g"), 1) : "")
                + (spec.counters() != null ? " wm=" + context.currentWatermark() : "");
    }

    static void clear(FunctionSpec spec, ProcessWindowFunction<?, ?, ?, ?>.Context context) throws IOException {
        if (spec.counts(WINDOW)) {
            counter(context.windowState(), "w").clear();
        }
        if (spec.counts(GLOBAL)) {
            add(counter(context.globalState(), "g"), 100);
        }
    }

    private static ValueState<Long> counter(KeyedStateStore store, String name) {
        return store.getState(new ValueStateDescriptor<>(name, Long.class));
    }

    private static long add(ValueState<Long> counter, long amount) throws IOException {
        long sum = Objects.requireNonNullElse(counter.value(), 0L) + amount;
        counter.update(sum);
        return sum;
    }
}
