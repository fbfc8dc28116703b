package io.mullion.flink.internal;

import io.mullion.assigners.WindowAssigner;
import io.mullion.internal.plan.AlgorithmFactory;
import io.mullion.internal.plan.Definition;
import io.mullion.internal.plan.Planner;
import io.mullion.internal.plan.Windowing;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.Output;
import io.mullion.internal.seam.Progress;
import io.mullion.internal.util.TimeDomain;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.Window;
import java.io.IOException;

/**
 * One parallel instance of a window operator. Before each call from Flink reaches the algorithm, it sets the watermark
 * and the clock that the algorithm sees.
 */
final class Subtask<T, X, R, K, W extends Window> {
    /** What a subtask needs of its operator, beside state and timers. */
    interface Operator<T, R, K, W extends Window>
            extends KeyedStateAccess<T>, Output<K, W, R>, WindowFunctionAdapter.StateAndOutput {
        long wallClock();

        int keyGroupOf(Object key);
    }

    private final Operator<T, R, K, W> operator;
    private final SubtaskMetadata metadata;
    private final Progress progress;
    private final AlgorithmFactory<T, X, R, K, W> algorithms;
    private final FlinkHost<T, ?> host;
    private final boolean catchesUp;
    private final boolean elementsNeedClock;
    private final boolean batch;
    private final boolean keepsElementsInKeys;

    Subtask(
            OperatorSpec<T, X, R, K, W> spec,
            WindowIdentity identity,
            Operator<T, R, K, W> operator,
            VersionedSerializers serializers,
            KeyGroupWatermarks watermarks,
            Iterable<byte[]> restoredMetadata)
            throws IOException {
        VersionedSerializers.Versioned<?> folded = serializers.codec(spec.foldedType());
        Definition<T, X, R, K, W> definition =
                spec.define(serializers, spec.windowFunction().adapt(operator));
        this.operator = operator;
        this.keepsElementsInKeys = spec.isTrailing();
        this.metadata = new SubtaskMetadata(identity, definition, watermarks, serializers, folded);
        for (byte[] stored : restoredMetadata) {
            metadata.read(stored);
        }
        this.progress = metadata.progress;
        boolean general = metadata.strategy().isGeneral();
        this.batch = operator.kind() == KeyedStateAccess.Kind.BATCH;
        this.algorithms = new AlgorithmFactory<>(
                batch && general ? forBatch(definition) : definition, metadata.strategy(), progress, operator, null);
        FlinkHost.Logs<T> logs = new FlinkHost.Logs<>(operator);
        this.host = new FlinkHost<>(algorithms.algorithm(logs), logs, serializers, spec);

        WindowAssigner<?, ?> assigner = definition.windowing().assigner();
        WindowEndTrigger early =
                Planner.withEarlyInterval(definition.windowing().trigger());
        boolean earlyByClock = early != null && early.isEarlyByClock();
        // The general algorithm calls a trigger's timers when Flink does, which in batch mode is too late to fire
        // early.
        this.catchesUp = !general && !(batch && earlyByClock && assigner.isEventTime());
        this.elementsNeedClock = general
                || earlyByClock
                || !assigner.isEventTime()
                || definition.windowing().expiresByClock()
                || definition.windowing().allowedLateness() > 0;
    }

    private Definition<T, X, R, K, W> forBatch(Definition<T, X, R, K, W> definition) {
        Windowing<T, W> windowing = definition.windowing();
        return new Definition<>(
                windowing.withTrigger(new BatchModeTrigger<T, W>(windowing.trigger())),
                definition.reduction(),
                definition.function());
    }

    void open() throws Exception {
        algorithms.open();
    }

    void close() throws Exception {
        algorithms.close();
    }

    void element(Object key, T element, long timestamp) throws Exception {
        setWatermark(key);
        if (elementsNeedClock) {
            readClock();
        }
        try {
            host.add(
                    key,
                    keepsElementsInKeys ? operator.keepElement(element) : element,
                    timestamp,
                    catchesUp ? progress.clock : Algorithm.NEVER);
        } catch (Failure e) {
            throw unwrap(e);
        }
    }

    void watermark(long watermark) {
        metadata.watermarks.raise(watermark);
        readClock();
    }

    void finish() {
        metadata.watermarks.finish();
    }

    void timer(Object key, TimeDomain domain, long time) throws Exception {
        setWatermark(key);
        if (domain == TimeDomain.PROCESSING) {
            readClock();
            progress.tickPending &= time < progress.clock;
        }
        // In batch mode the key has ended, and Flink would ignore a timer that is set now.
        if (batch) {
            progress.watermark = Long.MAX_VALUE;
        }
        try {
            host.onTimer(key, domain, time, batch);
        } catch (Failure e) {
            throw unwrap(e);
        }
    }

    private void setWatermark(Object key) {
        KeyGroupWatermarks watermarks = metadata.watermarks;
        progress.watermark = watermarks.isUniform() ? watermarks.current() : watermarks.of(operator.keyGroupOf(key));
    }

    private void readClock() {
        long now = operator.wallClock();
        if (now > progress.clock) {
            progress.clock = now;
            progress.tickPending = true;
        }
    }

    /** Flink recognises a cancellation, or a failure in a chained operator, by the class of the exception. */
    private static Exception unwrap(Failure failure) {
        return failure.getCause() instanceof Exception cause ? cause : failure;
    }

    /** Brings Flink's keyed state up to date, and returns the subtask's metadata. */
    byte[] snapshot() throws IOException {
        host.flush();
        return metadata.write();
    }
}
