package io.mullion.internal.user;

import io.mullion.process.OpenContext;
import io.mullion.process.RichFunction;
import io.mullion.process.RuntimeContext;
import org.jspecify.annotations.Nullable;

/** Opens and closes one rich function for one step of one job. */
public final class Lifecycle {
    private final RichFunction function;
    private final StateStore state;

    /** The function gets this store as its runtime context. */
    public Lifecycle(RichFunction function, StateStore state) {
        this.function = function;
        this.state = state;
    }

    /** Opens the function. */
    public void open() throws Exception {
        state.setOpen(true);
        try {
            open(function, state);
        } catch (Exception e) {
            state.setOpen(false);
            throw e;
        }
    }

    /**
     * Opens a function with a context. Functions are not cloned as in Flink, so one that is already open elsewhere gets
     * no state: its handles could refer to only one of the places, and would mix up their keys.
     */
    public static void open(RichFunction function, RuntimeContext context) throws Exception {
        function.setRuntimeContext(
                context instanceof StateStore mine && current(function) instanceof StateStore other && other.isOpen()
                        ? StateStore.shared(mine, other)
                        : context);
        function.open(new OpenContext() {});
    }

    private static @Nullable RuntimeContext current(RichFunction function) {
        try {
            return function.getRuntimeContext();
        } catch (IllegalStateException neverOpened) {
            return null;
        }
    }

    /** Closes the function. */
    public void close() throws Exception {
        state.setOpen(false);
        function.close();
    }
}
