package io.mullion.internal.plan;

import io.mullion.functions.Collector;
import io.mullion.functions.OutputTag;
import io.mullion.internal.user.Lifecycle;
import io.mullion.process.AllWindowFunction;
import io.mullion.process.OpenContext;
import io.mullion.process.ProcessAllWindowFunction;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.process.RichFunction;
import io.mullion.process.WindowFunction;
import io.mullion.state.KeyedStateStore;
import io.mullion.windows.Window;
import java.io.Serializable;
import java.util.Objects;

/** Presents each kind of window function as a {@link ProcessWindowFunction}, the one kind that the engine calls. */
public final class WindowFunctions {
    private WindowFunctions() {}

    /** Adapts a keyed function without a context. */
    public static <X, R, K, W extends Window> ProcessWindowFunction<X, R, K, W> of(
            WindowFunction<X, R, K, W> function) {
        return new Adapter<>(function) {
            @Override
            public void process(K key, Context context, Iterable<X> elements, Collector<R> out) throws Exception {
                function.apply(key, context.window(), elements, out);
            }
        };
    }

    /** Adapts a function without a key or a context. */
    public static <X, R, K, W extends Window> ProcessWindowFunction<X, R, K, W> of(
            AllWindowFunction<X, R, W> function) {
        return new Adapter<>(function) {
            @Override
            public void process(K key, Context context, Iterable<X> elements, Collector<R> out) throws Exception {
                function.apply(context.window(), elements, out);
            }
        };
    }

    /** Adapts a function without a key. */
    public static <X, R, K, W extends Window> ProcessWindowFunction<X, R, K, W> of(
            ProcessAllWindowFunction<X, R, W> function) {
        return new Adapter<>(function) {
            @Override
            public void process(K key, Context context, Iterable<X> elements, Collector<R> out) throws Exception {
                function.process(new AllContext<>(function, context), elements, out);
            }

            @Override
            public void clear(Context context) throws Exception {
                function.clear(new AllContext<>(function, context));
            }
        };
    }

    /** Returns the user's own function. */
    static Object unwrap(ProcessWindowFunction<?, ?, ?, ?> function) {
        return function instanceof Adapter<?, ?, ?, ?> adapter ? adapter.adapted : function;
    }

    /** Passes the life cycle on to a function that is rich. */
    private abstract static class Adapter<X, R, K, W extends Window> extends ProcessWindowFunction<X, R, K, W> {
        private final Serializable adapted;

        Adapter(Serializable adapted) {
            this.adapted = Objects.requireNonNull(adapted, "function");
        }

        @Override
        public void open(OpenContext openContext) throws Exception {
            if (adapted instanceof RichFunction rich) {
                Lifecycle.open(rich, getRuntimeContext());
            }
        }

        @Override
        public void close() throws Exception {
            if (adapted instanceof RichFunction rich) {
                rich.close();
            }
        }
    }

    private static final class AllContext<X, R, W extends Window> extends ProcessAllWindowFunction<X, R, W>.Context {
        private final ProcessWindowFunction<X, R, ?, W>.Context keyed;

        AllContext(ProcessAllWindowFunction<X, R, W> function, ProcessWindowFunction<X, R, ?, W>.Context keyed) {
            function.super();
            this.keyed = keyed;
        }

        @Override
        public W window() {
            return keyed.window();
        }

        @Override
        public KeyedStateStore windowState() {
            return keyed.windowState();
        }

        @Override
        public KeyedStateStore globalState() {
            return keyed.globalState();
        }

        @Override
        public <V> void output(OutputTag<V> tag, V value) {
            keyed.output(tag, value);
        }
    }
}
