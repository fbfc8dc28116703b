package io.mullion.internal.heap;

import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.checkpoint.CheckpointWriter;
import io.mullion.internal.checkpoint.KeyRecords;
import io.mullion.internal.collections.KeySweep;
import io.mullion.internal.collections.KeyTable;
import io.mullion.internal.collections.WakeQueue;
import io.mullion.internal.seam.KeyState;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the keys of a heap host as they were at one moment, while the host goes on. Each key is written either when a
 * sweep reaches it, or just before its state or its wake-ups first change.
 *
 * <p>Invariant: a key that has yet to be written is as it was at that moment, and has the same places in the queues.
 *
 * <p>Cost: O(1) to begin. Nothing is copied.
 */
final class HeapSnapshot<S extends KeyState> implements CheckpointOutput.Remainder {
    private final KeyRecords<?, S> records;
    private final KeySweep<S> sweep;
    private final WakeQueue<S> eventQueue;
    private final WakeQueue<S> clockQueue;
    private final DataOutput out;
    private final Runnable onEnd;
    private final Consumer<S> writer = this::write;

    /** A key that cannot be stored fails the checkpoint, and not the element that happened to change it. */
    private @Nullable Throwable failure;

    HeapSnapshot(
            KeyRecords<?, S> records,
            KeyTable<S> keys,
            WakeQueue<S> eventQueue,
            WakeQueue<S> clockQueue,
            DataOutput out,
            Runnable onEnd) {
        this.records = records;
        this.sweep = new KeySweep<>(keys);
        this.eventQueue = eventQueue;
        this.clockQueue = clockQueue;
        this.out = out;
        this.onEnd = onEnd;
        eventQueue.holdPlaces(true);
        clockQueue.holdPlaces(true);
    }

    void beforeChange(S state) {
        if (sweep.take(state)) {
            write(state);
        }
    }

    private void write(S state) {
        if (failure != null) {
            return;
        }
        try {
            out.writeBoolean(true);
            records.write(new KeyRecords.Entry<>(state, eventQueue.placeOf(state), clockQueue.placeOf(state)), out);
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
        }
    }

    @Override
    public boolean writeSome() throws IOException {
        sweep.step(writer);
        CheckpointWriter.rethrow(failure);
        if (!sweep.isDone()) {
            return false;
        }
        out.writeBoolean(false);
        return true;
    }

    @Override
    public void close() {
        sweep.giveUp();
        eventQueue.holdPlaces(false);
        clockQueue.holdPlaces(false);
        onEnd.run();
    }
}
