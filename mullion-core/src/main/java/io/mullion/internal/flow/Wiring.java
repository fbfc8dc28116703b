package io.mullion.internal.flow;

import io.mullion.codec.StoredType;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.plan.Plan;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.HostFactory;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.Log;
import io.mullion.internal.user.Lifecycle;
import io.mullion.internal.user.StateStore;
import io.mullion.process.RichFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The operators of a job while they are being created, from the last stage to the first. */
public final class Wiring {
    final HostFactory hosts;
    final BadElements badElements;
    private final @Nullable Codecs codecs;
    private final List<Plan> plans;

    /** Downstream operators come first. */
    final List<Operator> operators = new ArrayList<>();

    /** In the order in which they were defined. */
    final List<WindowOperator<?, ?, ?, ?>> windows = new ArrayList<>();

    /** In the order in which they were defined. */
    final List<WatermarkOperator<?>> inputs = new ArrayList<>();

    final List<String> inputNames = new ArrayList<>();

    /** The inputs and those further down, in the order in which they were defined. */
    final List<WatermarkOperator<?>> watermarkers = new ArrayList<>();

    /** In the order in which they were defined. */
    final List<Stateful> stateful = new ArrayList<>();

    private final Map<Port<?>, List<Receiver<?>>> readers = new HashMap<>();

    /** There is a plan for each window, in the order in which they were defined. */
    Wiring(HostFactory hosts, @Nullable Codecs codecs, List<Plan> plans, BadElements badElements) {
        this.badElements = badElements;
        this.hosts = hosts;
        this.codecs = codecs;
        this.plans = plans;
    }

    private int nextWindow() {
        return plans.size() - 1 - windows.size();
    }

    /** Returns the plan of the window that is being wired. */
    Plan plan() {
        return plans.get(nextWindow());
    }

    /** Describes the window that is being wired to its host. */
    <T> HostSpec<T> hostSpec(StoredType<T> elementType, Function<Supplier<Log<T>>, Algorithm<T, ?>> algorithm) {
        return new HostSpec<>(nextWindow(), plans.size(), elementType, codecs, algorithm);
    }

    <T> void attach(Port<T> port, Receiver<? super T> reader) {
        readers.computeIfAbsent(port, unused -> new ArrayList<>()).add(0, reader);
    }

    boolean isRead(Port<?> port) {
        return readers.containsKey(port);
    }

    /** Returns what takes a stream to all its readers. */
    @SuppressWarnings("unchecked") // Attach has checked the readers' types.
    <T> Receiver<T> readersOf(Port<T> port) {
        List<Receiver<? super T>> all = new ArrayList<>();
        readers.getOrDefault(port, List.of()).forEach(reader -> all.add((Receiver<? super T>) reader));
        return all.size() == 1 ? (Receiver<T>) all.get(0) : new FanOut<>(all);
    }

    /** Gives a function outside a window its life cycle, if it is rich. */
    void manage(Object function) {
        if (function instanceof RichFunction rich) {
            Lifecycle lifecycle = new Lifecycle(
                    rich, StateStore.refusing("Only window functions have keyed state. Use a window's process."));
            operators.add(new Operator() {
                @Override
                public void open() throws Exception {
                    lifecycle.open();
                }

                @Override
                public void close() throws Exception {
                    lifecycle.close();
                }
            });
        }
    }
}
