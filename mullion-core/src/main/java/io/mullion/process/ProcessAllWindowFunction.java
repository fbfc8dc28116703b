package io.mullion.process;

import io.mullion.functions.Collector;
import io.mullion.functions.OutputTag;
import io.mullion.state.KeyedStateStore;
import io.mullion.windows.Window;

/**
 * Computes the results of a window that has no key, with access to state and side outputs.
 *
 * @param <IN> the type of the elements, or of the aggregate's result
 * @param <OUT> the type of the results
 * @param <W> the type of the window
 */
public abstract class ProcessAllWindowFunction<IN, OUT, W extends Window> extends AbstractRichFunction {
    /** For subclasses. */
    protected ProcessAllWindowFunction() {}

    /** Gives the window's results to {@code out}. The elements are in order of arrival. */
    public abstract void process(Context context, Iterable<IN> elements, Collector<OUT> out) throws Exception;

    /** Called when a window expires. Clear its {@code windowState()} here: nothing else does. */
    public void clear(Context context) throws Exception {}

    /** The window being handled. It is valid only during the call that it was given to. */
    public abstract class Context {
        /** For subclasses. */
        protected Context() {}

        /** Returns the window. */
        public abstract W window();

        /** Returns the state of this window. Windows that merge have none. */
        public abstract KeyedStateStore windowState();

        /** Returns the state that outlives the windows. */
        public abstract KeyedStateStore globalState();

        /** Sends a value to a side output, with the timestamp of the window's results. */
        public abstract <X> void output(OutputTag<X> outputTag, X value);
    }
}
