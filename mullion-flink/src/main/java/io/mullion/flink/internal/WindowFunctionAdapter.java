package io.mullion.flink.internal;

import java.util.Objects;
import org.apache.flink.api.common.functions.Function;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.GlobalWindow;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Calls Flink's window function or process function. Its state is Flink's own, so that it works there unchanged. */
final class WindowFunctionAdapter<X, R, K, W extends io.mullion.windows.Window>
        extends io.mullion.process.ProcessWindowFunction<X, R, K, W> {
    /** What the operator gives a process function, for its current key. */
    interface StateAndOutput {
        KeyedStateStore globalState();

        KeyedStateStore windowState(Window window);

        <V> void output(OutputTag<V> tag, V value, long timestamp);
    }

    private final Function function;
    private final transient StateAndOutput stateAndOutput;

    WindowFunctionAdapter(Function function, StateAndOutput stateAndOutput) {
        this.function = function;
        this.stateAndOutput = stateAndOutput;
    }

    static Window convert(io.mullion.windows.Window window) {
        if (window instanceof io.mullion.windows.TimeWindow time) {
            return new TimeWindow(time.getStart(), time.getEnd());
        }
        if (window instanceof io.mullion.windows.GlobalWindow) {
            return GlobalWindow.get();
        }
        throw noSuchWindow(window.getClass());
    }

    static UnsupportedOperationException noSuchWindow(Class<?> type) {
        return new UnsupportedOperationException("Flink has no window like " + type.getName()
                + " to give to its function. Use Mullion's ProcessWindowFunction.");
    }

    @Override
    @SuppressWarnings("unchecked") // The chain has checked the function's types.
    public void process(K key, Context context, Iterable<X> elements, io.mullion.functions.Collector<R> out)
            throws Exception {
        Collector<R> collector = new Collector<>() {
            @Override
            public void collect(R result) {
                out.collect(result);
            }

            @Override
            public void close() {}
        };
        if (function instanceof ProcessWindowFunction) {
            var process = (ProcessWindowFunction<X, R, K, Window>) function;
            process.process(key, new FlinkContext<>(process, context, stateAndOutput), elements, collector);
        } else {
            ((WindowFunction<X, R, K, Window>) function).apply(key, convert(context.window()), elements, collector);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The chain has checked the function's types.
    public void clear(Context context) throws Exception {
        if (function instanceof ProcessWindowFunction) {
            var process = (ProcessWindowFunction<X, R, K, Window>) function;
            process.clear(new FlinkContext<>(process, context, stateAndOutput));
        }
    }

    private static final class FlinkContext<X, R, K> extends ProcessWindowFunction<X, R, K, Window>.Context {
        private final transient io.mullion.process.ProcessWindowFunction<?, ?, ?, ?>.Context context;
        private final transient StateAndOutput stateAndOutput;
        private final transient Window window;

        FlinkContext(
                ProcessWindowFunction<X, R, K, Window> function,
                io.mullion.process.ProcessWindowFunction<?, ?, ?, ?>.Context context,
                StateAndOutput stateAndOutput) {
            function.super();
            this.context = context;
            this.stateAndOutput = stateAndOutput;
            this.window = convert(context.window());
        }

        @Override
        public Window window() {
            return window;
        }

        @Override
        public long currentProcessingTime() {
            return context.currentProcessingTime();
        }

        @Override
        public long currentWatermark() {
            return context.currentWatermark();
        }

        @Override
        public KeyedStateStore windowState() {
            return stateAndOutput.windowState(window);
        }

        @Override
        public KeyedStateStore globalState() {
            return stateAndOutput.globalState();
        }

        @Override
        public <V> void output(OutputTag<V> tag, V value) {
            stateAndOutput.output(Objects.requireNonNull(tag, "tag"), value, window.maxTimestamp());
        }
    }
}
