package io.mullion.process;

import io.mullion.functions.Collector;
import io.mullion.functions.OutputTag;
import io.mullion.state.KeyedStateStore;
import io.mullion.windows.Window;

/**
 * Computes the results of a window from its contents, with access to time, state and side outputs.
 *
 * @param <IN> the type of the elements, or of the aggregate's result
 * @param <OUT> the type of the results
 * @param <KEY> the type of the key
 * @param <W> the type of the window
 */
public abstract class ProcessWindowFunction<IN, OUT, KEY, W extends Window> extends AbstractRichFunction {
    /** For subclasses. */
    protected ProcessWindowFunction() {}

    /** Gives the window's results to {@code out}. The elements are in order of arrival. */
    public abstract void process(KEY key, Context context, Iterable<IN> elements, Collector<OUT> out) throws Exception;

    /** Called when a window expires. Clear its {@code windowState()} here: nothing else does. */
    public void clear(Context context) throws Exception {}

    /** The window being handled. It is valid only during the call that it was given to. */
    public abstract class Context {
        /** For subclasses. */
        protected Context() {}

        /** Returns the window. */
        public abstract W window();

        /** Returns the job's clock. */
        public abstract long currentProcessingTime();

        /** Returns the watermark. */
        public abstract long currentWatermark();

        /** Returns the state of this key and window. Windows that merge have none. */
        public abstract KeyedStateStore windowState();

        /** Returns the state of this key, which outlives its windows. */
        public abstract KeyedStateStore globalState();

        /** Sends a value to a side output, with the timestamp of the window's results. */
        public abstract <X> void output(OutputTag<X> outputTag, X value);
    }
}
