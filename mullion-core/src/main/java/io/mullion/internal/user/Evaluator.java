package io.mullion.internal.user;

import io.mullion.assigners.MergingWindowAssigner;
import io.mullion.assigners.WindowAssigner;
import io.mullion.functions.Callback;
import io.mullion.functions.Collector;
import io.mullion.functions.OutputTag;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.Output;
import io.mullion.internal.seam.Progress;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.state.KeyedStateStore;
import io.mullion.windows.Firing;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Calls the window function, where there is one, and passes the results on.
 *
 * @param <X> what the window function is given
 * @param <R> the type of the results
 * @param <K> the type of the key
 * @param <W> the type of the windows
 */
public final class Evaluator<X, R, K, W extends Window> implements FiringSink<X> {
    /** The refusal of state for one window, where windows merge. */
    public static final String NO_WINDOW_STATE =
            "windowState() does not exist for windows that merge, such as sessions. Use"
                    + " globalState(), or keep the value in the aggregate's accumulator.";

    private final @Nullable Call call;
    private final StateScope<W> scope;
    private final Progress progress;
    private final Output<K, W, R> output;
    private final KeyedStateStore windowState;
    private final StateStore globalState;
    private final DownstreamFailure downstreamFailure = new DownstreamFailure();
    private Timing timing = Timing.EARLY;

    /** During a preview, where the results go in place of the output. */
    private @Nullable Previewed<K, W, R> previewed;

    private record Previewed<K, W extends Window, R>(List<Firing<K, W, R>> results, Copier copier) {}

    /** Without a function, {@code X} is {@code R} and each value is a result. */
    public Evaluator(
            @Nullable ProcessWindowFunction<X, R, K, W> function,
            WindowAssigner<?, W> assigner,
            Progress progress,
            Output<K, W, R> output) {
        StateScope<W> states = new StateScope<>(assigner.getWindowType());
        this.scope = states;
        this.progress = progress;
        this.output = output;
        this.globalState = new StateStore(descriptor -> states.state(descriptor, false));
        this.windowState = assigner instanceof MergingWindowAssigner
                ? StateStore.refusing(NO_WINDOW_STATE)
                : new StateStore(descriptor -> states.state(descriptor, true));
        this.call = function == null ? null : new Call(function);
    }

    /** Returns the scope that this evaluator shares with the trigger. */
    public StateScope<W> scope() {
        return scope;
    }

    /** Tells whether there is a window function. */
    public boolean hasFunction() {
        return call != null;
    }

    /** Opens the window function. */
    public void open() throws Exception {
        if (call != null) {
            call.lifecycle.open();
        }
    }

    /** Closes the window function. */
    public void close() throws Exception {
        scope.leave();
        if (call != null) {
            call.lifecycle.close();
        }
    }

    /** Says which firing the next values or elements belong to. */
    public void begin(KeyState key, W window, Timing when) {
        scope.enter(key, window);
        timing = when;
    }

    /**
     * Returns the results of a firing that does not count. The window function gets copies of its state, and its side
     * outputs go nowhere.
     *
     * @param firing gives this evaluator copies of what the window holds
     */
    public List<Firing<K, W, R>> preview(
            KeyState key, W window, Timing when, Copier copier, Callback<? super W> firing) {
        List<Firing<K, W, R>> results = new ArrayList<>(1);
        begin(key, window, when);
        previewed = new Previewed<>(results, copier);
        scope.beginDraft(copier);
        try {
            firing.accept(window);
            return results;
        } catch (Exception e) {
            throw Failure.of(e, key.key(), window);
        } finally {
            scope.discardDraft();
            previewed = null;
        }
    }

    @Override
    @SuppressWarnings("unchecked") // See the constructor.
    public void value(@Nullable X value) throws Exception {
        if (call != null) {
            List<X> values = new ArrayList<>(1);
            // An accumulator that was copied by merging may still hold the window's own elements.
            values.add(previewed == null || value == null ? value : previewed.copier.copyIfPossible(value));
            elements(values);
        } else if (value != null) {
            emit((R) value);
        }
    }

    @Override
    public void elements(Iterable<X> elements) throws Exception {
        Call current = Objects.requireNonNull(call);
        current.function.process(key(), current.context, elements, current);
        downstreamFailure.check();
    }

    /** Tells the window function that a window has expired. */
    public void clear(KeyState key, W window) throws Exception {
        if (call != null) {
            scope.enter(key, window);
            call.function.clear(call.context);
            downstreamFailure.check();
        }
    }

    @SuppressWarnings("unchecked") // Hosts bind the keys that the definition's selector gave.
    private K key() {
        return (K) scope.key().key();
    }

    private void emit(R result) throws Exception {
        if (previewed != null) {
            previewed.results.add(new Firing<>(key(), scope.window(), result, timing));
            return;
        }
        progress.results++;
        output.result(key(), scope.window(), timing, result);
    }

    /** The window function with the context and collector that it is given. */
    private final class Call implements Collector<R> {
        final ProcessWindowFunction<X, R, K, W> function;
        final ProcessWindowFunction<X, R, K, W>.Context context;
        final Lifecycle lifecycle;

        Call(ProcessWindowFunction<X, R, K, W> function) {
            this.function = function;
            this.lifecycle = new Lifecycle(function, globalState);
            this.context = new Context(function);
        }

        @Override
        public void collect(R result) {
            Objects.requireNonNull(result, "The window function collected null. To emit nothing, do not collect.");
            try {
                emit(result);
            } catch (Exception e) {
                throw downstreamFailure.keep(e, key(), scope.window());
            }
        }
    }

    private final class Context extends ProcessWindowFunction<X, R, K, W>.Context {
        Context(ProcessWindowFunction<X, R, K, W> function) {
            function.super();
        }

        @Override
        public W window() {
            return scope.window();
        }

        @Override
        public long currentProcessingTime() {
            return progress.clock;
        }

        @Override
        public long currentWatermark() {
            return progress.watermark;
        }

        @Override
        public KeyedStateStore windowState() {
            return windowState;
        }

        @Override
        public KeyedStateStore globalState() {
            return globalState;
        }

        @Override
        public <V> void output(OutputTag<V> tag, V value) {
            Objects.requireNonNull(value, "The value for a side output is null. To emit nothing, do not call output.");
            if (previewed != null) {
                return;
            }
            try {
                output.side(tag, value, window().maxTimestamp());
            } catch (Exception e) {
                throw downstreamFailure.keep(e, key(), window());
            }
        }
    }
}
