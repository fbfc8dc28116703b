package io.mullion.connect;

import io.mullion.internal.util.BinaryIo;
import io.mullion.state.CheckpointException;
import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkGeneratorSupplier;
import io.mullion.time.WatermarkOutput;
import io.mullion.time.WatermarkStrategy;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The watermark of a source: the least of those of its partitions. It is the generator of the source's input, so that
 * watermarks travel between the elements of a batch.
 *
 * <p>An idle partition is passed over only on evidence. Each time that the source is caught up, all watermarks are noted.
 * A partition that has still given nothing at the next such time had nothing when the others reached what was noted, and
 * so the watermark may go that far. A backlog, a slow job and an outage thus never make an element late.
 *
 * <p>Cost: O(1) for an element, and O(partitions) for a change of partition.
 */
final class PartitionWatermarks<T> implements WatermarkGenerator<T>, WatermarkGeneratorSupplier.Context {
    private static final String WATERMARK = "watermark";
    private static final String GENERATOR = "generator";

    /** The partition of a source that names none. */
    private static final String UNNAMED = "";

    private static final long NOT_CAUGHT_UP = -1;

    private final WatermarkStrategy<T> strategy;
    private final Map<String, PartitionState<T>> partitions = new LinkedHashMap<>();
    private final Map<String, String> storedWatermarks = new HashMap<>();
    private final Map<String, String> storedGenerators = new HashMap<>();
    private WatermarkGeneratorSupplier.Context job = () -> 0;
    private String selected = UNNAMED;

    /** Null unless elements are being pushed. */
    private @Nullable PartitionState<T> current;

    /** The least watermark of the other partitions, which cannot move meanwhile. */
    private long others;

    private long emitted = Long.MIN_VALUE;
    private long newSilence = NOT_CAUGHT_UP;
    private long allSilentMillis;
    private boolean allIdle;

    PartitionWatermarks(WatermarkStrategy<T> strategy) {
        this.strategy = strategy;
    }

    WatermarkGenerator<T> inJob(WatermarkGeneratorSupplier.Context context) {
        job = context;
        return this;
    }

    /** Lets a partition hold the watermark back. */
    void expect(String name) {
        if (!partitions.containsKey(name)) {
            PartitionState<T> unnamed = partitions.get(UNNAMED);
            if (unnamed != null && unnamed.watermark == Long.MIN_VALUE) {
                // It only stood in for partitions that had yet to come.
                partitions.remove(UNNAMED);
            }
            partitions.put(name, create(name));
        }
    }

    private PartitionState<T> create(String name) {
        var partition = new PartitionState<>(strategy, this);
        String watermark = storedWatermarks.remove(name);
        String state = storedGenerators.remove(name);
        partition.watermark = watermark == null ? Long.MIN_VALUE : Long.parseLong(watermark);
        try {
            BinaryIo.readIfAny(Base64.getDecoder().decode(state == null ? "" : state), partition.generator::readState);
        } catch (IOException e) {
            throw new CheckpointException("Cannot restore a source's watermark: " + e.getMessage() + ".", e);
        }
        return partition;
    }

    private PartitionState<T> get(String name) {
        expect(name);
        return Objects.requireNonNull(partitions.get(name));
    }

    void select(String name) {
        selected = name;
    }

    void end(String name) {
        get(name).ended = true;
    }

    void beforeElements() {
        PartitionState<T> partition = get(selected);
        partition.active = true;
        partition.forgetSilence();
        current = partition;
        others = Long.MAX_VALUE;
        for (PartitionState<T> other : partitions.values()) {
            if (!other.equals(partition) && !other.ended) {
                others = Math.min(others, other.watermark);
            }
        }
    }

    void afterElements() {
        current = null;
    }

    /** Says that the source is caught up, so many milliseconds after it last was. The job's next tick acts on it. */
    void caughtUp(long millis) {
        newSilence = millis;
        if (partitions.isEmpty()) {
            expect(UNNAMED);
        }
    }

    /** Gives each partition its whole timeout again. */
    void forgetSilence() {
        partitions.values().forEach(PartitionState::forgetSilence);
    }

    @Override
    public void onEvent(T event, long timestamp, WatermarkOutput output) {
        PartitionState<T> partition = current;
        if (partition == null) {
            throw new IllegalStateException("This input is fed by its source. Push no elements into it.");
        }
        if (allIdle) {
            allIdle = false;
            output.markActive();
        }
        partition.generator.onEvent(event, timestamp, partition);
        partition.generator.onPeriodicEmit(partition);
        emit(Math.min(others, partition.watermark), output);
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
        if (current == null) {
            onTick(output);
        }
    }

    private void onTick(WatermarkOutput output) {
        if (newSilence != NOT_CAUGHT_UP) {
            emit(passOverIdle(newSilence), output);
            newSilence = NOT_CAUGHT_UP;
        }
        emit(least(partition -> !partition.ended, partition -> partition.watermark), output);
        if (allIdle) {
            output.markIdle();
        } else {
            output.markActive();
        }
    }

    private long passOverIdle(long millis) {
        boolean allSilent = partitions.values().stream().noneMatch(partition -> partition.active);
        allSilentMillis += allSilent ? millis : 0;
        allIdle = true;
        for (PartitionState<T> partition : partitions.values()) {
            if (!partition.ended) {
                partition.silentMillis += partition.active ? 0 : millis;
                partition.generator.onPeriodicEmit(partition);
                allIdle &= partition.idle;
            }
        }
        // Where no element has come, a watermark that has run on with the clock is as safe as a noted one.
        long reached = least(
                partition -> !partition.ended && !partition.idle,
                partition -> allSilent ? partition.watermark : partition.noted);
        for (PartitionState<T> partition : partitions.values()) {
            partition.noted = partition.watermark;
            partition.active = false;
        }
        return reached;
    }

    /** Returns the least watermark of the partitions that hold it back or, if none does, the greatest of all. */
    private long least(Predicate<PartitionState<T>> holdsBack, ToLongFunction<PartitionState<T>> watermark) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        boolean held = false;
        for (PartitionState<T> partition : partitions.values()) {
            greatest = Math.max(greatest, watermark.applyAsLong(partition));
            if (holdsBack.test(partition)) {
                held = true;
                least = Math.min(least, watermark.applyAsLong(partition));
            }
        }
        return held ? least : greatest;
    }

    private void emit(long watermark, WatermarkOutput output) {
        if (watermark > emitted) {
            emitted = watermark;
            output.emitWatermark(new Watermark(watermark));
        }
    }

    @Override
    public long getCurrentProcessingTime() {
        return job.getCurrentProcessingTime();
    }

    @Override
    public long getInputActivityTime() {
        return allSilentMillis;
    }

    void restore(StoredPositions stored, String source) {
        storedWatermarks.putAll(stored.get(WATERMARK, source));
        storedGenerators.putAll(stored.get(GENERATOR, source));
    }

    /** What was restored for a partition that has not been named since is kept. */
    void save(StoredPositions checkpoint, String source) throws IOException {
        Map<String, String> watermarks = new HashMap<>(storedWatermarks);
        Map<String, String> generators = new HashMap<>(storedGenerators);
        for (Map.Entry<String, PartitionState<T>> each : partitions.entrySet()) {
            watermarks.put(each.getKey(), Long.toString(each.getValue().watermark));
            byte[] state = BinaryIo.bytesOf(each.getValue().generator::writeState);
            if (state.length > 0) {
                generators.put(each.getKey(), Base64.getEncoder().encodeToString(state));
            }
        }
        checkpoint.putEntries(WATERMARK, source, watermarks);
        checkpoint.putEntries(GENERATOR, source, generators);
    }
}
