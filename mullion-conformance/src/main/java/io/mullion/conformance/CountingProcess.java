package io.mullion.conformance;

import static io.mullion.conformance.FunctionSpec.Counter.GLOBAL;
import static io.mullion.conformance.FunctionSpec.Counter.WINDOW;

import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.state.KeyedStateStore;
import io.mullion.state.ValueState;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.windows.Window;
import java.util.Objects;

/** The process function of the scenarios: the window's text, and then its counters, if it has any. */
final class CountingProcess<T, W extends Window> extends ProcessWindowFunction<T, String, String, W> {
    /** One name for both counters, so that an engine that confuses the two stores is found out. */
    private static final ValueStateDescriptor<Long> COUNTER = new ValueStateDescriptor<>("counter", Long.class);

    private final FunctionSpec spec;

    CountingProcess(FunctionSpec spec) {
        this.spec = spec;
    }

    @Override
    public void process(String key, Context context, Iterable<T> contents, Collector<String> out) throws Exception {
        out.collect(ResultTexts.ofContents(spec, contents)
                + (spec.counts(WINDOW) ? " w=" + add(context.windowState(), 1) : "")
                + (spec.counts(GLOBAL) ? " g=" + add(context.globalState(), 1) : "")
                + (spec.counters() != null ? " wm=" + context.currentWatermark() : ""));
    }

    @Override
    public void clear(Context context) throws Exception {
        if (spec.counts(WINDOW)) {
            context.windowState().getState(COUNTER).clear();
        }
        if (spec.counts(GLOBAL)) {
            add(context.globalState(), 100);
        }
    }

    private static long add(KeyedStateStore store, long amount) throws Exception {
        ValueState<Long> counter = store.getState(COUNTER);
        long sum = Objects.requireNonNullElse(counter.value(), 0L) + amount;
        counter.update(sum);
        return sum;
    }
}
