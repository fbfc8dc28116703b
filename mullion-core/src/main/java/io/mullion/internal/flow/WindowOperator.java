package io.mullion.internal.flow;

import io.mullion.functions.KeySelector;
import io.mullion.functions.OutputTag;
import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.collections.Batch;
import io.mullion.internal.contents.FoldContents;
import io.mullion.internal.plan.AlgorithmFactory;
import io.mullion.internal.plan.Plan;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.JobHost;
import io.mullion.internal.seam.Output;
import io.mullion.internal.seam.Progress;
import io.mullion.internal.trailing.TrailingAlgorithm;
import io.mullion.internal.trailing.TrailingKey;
import io.mullion.internal.util.TimeDomain;
import io.mullion.windows.Firing;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import io.mullion.windows.WindowListener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one window definition in a job: keys the elements for its host, and passes on what the algorithm emits. */
final class WindowOperator<T, R, K, W extends Window> implements Receiver<T>, Operator, Stateful, Output<K, W, R> {
    final WindowStage<T, R, K, W> stage;
    final String name;
    final Plan plan;
    final Progress progress = new Progress();
    final JobHost<T> host;

    /** Whether more elements may come within a millisecond that the clock has reached. */
    boolean onWallClock;

    final HostSpec<T> spec;
    /** Takes the results too, while a caller waits for an answer. */
    @Nullable
    Consumer<R> tap;

    private final @Nullable WindowListener listener;
    private final KeySelector<? super T, K> keys;
    private final BadElements badElements;
    private final AlgorithmFactory<T, ?, R, K, W> algorithms;
    private final @Nullable DeferredAdds<T> deferred;

    private final Object[] batchKeys = new Object[Batch.CAPACITY];
    private final @Nullable Receiver<R> results;
    private final @Nullable Receiver<Firing<K, W, R>> firings;
    private final Map<OutputTag<?>, Receiver<?>> sides = new HashMap<>();
    private final List<Receiver<?>> outputs = new ArrayList<>();

    WindowOperator(WindowStage<T, R, K, W> stage, Wiring wiring) {
        this.stage = stage;
        name = stage.name();
        listener = stage.listener;
        keys = stage.keys;
        badElements = wiring.badElements;
        plan = wiring.plan();
        results = connect(stage.results, wiring, outputs);
        firings = connect(stage.firings, wiring, outputs);
        stage.sides.forEach((tag, port) -> {
            Receiver<?> readers = connect(port, wiring, outputs);
            if (readers != null) {
                sides.put(tag, readers);
            }
        });
        algorithms = new AlgorithmFactory<>(stage.definition, plan.strategy(), progress, this, listener);
        spec = wiring.hostSpec(stage.definition.windowing().elementType(), algorithms::algorithm);
        host = wiring.hosts.open(spec);
        FoldContents<T> fold = algorithms.foldForDeferredAdds();
        deferred = fold == null || host.mayRefuse() ? null : new DeferredAdds<>(fold, host, progress);
    }

    /** Must precede any look at the host. */
    void addDeferred() {
        if (deferred != null) {
            deferred.flush();
        }
    }

    boolean hasDeferredForThisThread() {
        return deferred != null && deferred.waitForThisThread();
    }

    private static <X> @Nullable Receiver<X> connect(Port<X> port, Wiring wiring, List<Receiver<?>> outputs) {
        if (!wiring.isRead(port)) {
            return null;
        }
        Receiver<X> readers = wiring.readersOf(port);
        outputs.add(readers);
        return readers;
    }

    @Override
    public void open() throws Exception {
        algorithms.open();
    }

    @Override
    public void close() throws Exception {
        algorithms.close();
    }

    @Override
    public void element(T element, long timestamp) throws Exception {
        K key;
        try {
            key = keyOf(element);
        } catch (Exception e) {
            badElements.setAside(element, e);
            return;
        }
        try {
            if (deferred == null || !deferred.offer(key, element, timestamp)) {
                host.add(key, element, timestamp);
            }
        } catch (Exception e) {
            throw Failure.of(e, key, null);
        }
    }

    private K keyOf(T element) throws Exception {
        return Objects.requireNonNull(
                keys.getKey(element), "The key is null. Filter such elements out, or give them a key such as \"\".");
    }

    @Override
    public void batch(Batch<? extends T> batch) throws Exception {
        if (listener != null) {
            // The tight loops tell no listener.
            Receiver.super.batch(batch);
            return;
        }
        addDeferred();
        try {
            selectKeys(batch);
            host.expect(batchKeys, batch.size());
        } catch (Exception again) {
            // One by one, the elements before the one at fault have their turn, and it then fails again.
            Receiver.super.batch(batch);
            return;
        }
        batch.play(new Batch.Player() {
            @Override
            public void elements(int from, int to) throws Exception {
                host.addExpected(batchKeys, batch, from, to);
            }

            @Override
            public void watermark(long watermark) throws Exception {
                WindowOperator.this.watermark(watermark);
            }
        });
    }

    private void selectKeys(Batch<? extends T> batch) throws Exception {
        Object[] selected = batchKeys;
        for (int i = 0, size = batch.size(); i < size; i++) {
            selected[i] = keyOf(batch.element(i));
        }
    }

    @Override
    public void watermark(long watermark) throws Exception {
        if (watermark <= progress.watermark) {
            return;
        }
        addDeferred();
        progress.watermark = watermark;
        if (listener != null) {
            listener.onWatermark(watermark);
        }
        host.advance(TimeDomain.EVENT, watermark);
        repeatWatermark();
    }

    @Override
    public void repeatWatermark() throws Exception {
        for (int i = 0; i < outputs.size(); i++) {
            outputs.get(i).watermark(progress.watermark);
        }
    }

    @Override
    public void idle(boolean idle) throws Exception {
        for (Receiver<?> output : outputs) {
            output.idle(idle);
        }
    }

    @Override
    public void tick(long now) throws Exception {
        addDeferred();
        if (now > progress.clock) {
            progress.clock = now;
            progress.tickPending = onWallClock;
        }
        host.advance(TimeDomain.PROCESSING, progress.clockPassed());
    }

    @Override
    public void result(K key, W window, Timing timing, R value) throws Exception {
        if (listener != null && listener.follows(key)) {
            listener.onResult(key, window, value);
        }
        if (tap != null) {
            tap.accept(value);
        }
        if (results != null) {
            results.element(value, window.maxTimestamp());
        }
        if (firings != null) {
            firings.element(new Firing<>(key, window, value, timing), window.maxTimestamp());
        }
    }

    @Override
    @SuppressWarnings("unchecked") // Equal tags are taken to have the same type.
    public <X> void side(OutputTag<X> tag, X value, long timestamp) throws Exception {
        Receiver<X> readers = (Receiver<X>) sides.get(tag);
        if (readers != null) {
            readers.element(value, timestamp);
        }
    }

    /** See {@link TrailingAlgorithm#peek}. */
    @SuppressWarnings("unchecked") // The keys of trailing windows have such states.
    List<@Nullable Object> trailingValues(Object key, long time) throws Exception {
        TrailingAlgorithm<T> trailing = algorithms.trailing();
        List<TrailingKey<T>> found = new ArrayList<>(1);
        host.forKey(key, view -> found.add((TrailingKey<T>) view.state()));
        return trailing.peek(found.isEmpty() ? trailing.newKey() : found.get(0), time);
    }

    @Override
    public void startEmpty(long clock) {
        progress.clock = clock;
    }

    @Override
    public void write(CheckpointOutput out) throws IOException {
        progress.write(out.data());
        HostFormats.save(host, out);
    }

    @Override
    public void read(CheckpointInput in) throws IOException {
        progress.read(in.data(), in.version());
        HostFormats.restore(host, spec, in);
    }
}
