package io.mullion.cli.kafka;

import io.mullion.cli.resume.RunPosition;
import io.mullion.cli.row.Row;
import io.mullion.cli.source.EventTime;
import java.time.Duration;
import java.util.Collection;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The watermark of a topic: the least of those of its partitions.
 *
 * <p>A silent partition is passed over only on evidence. A survey notes all watermarks, and then asks the brokers where
 * each partition ends. Once a partition has been read that far without a row, it had none when the others reached what
 * was noted. So unread records, an open transaction, a slow run and an outage never make a partition idle.
 */
final class PartitionTimes implements EventTime {
    private static final long EMPTY_MILLIS = 3_000;
    private static final long USUAL_MILLIS = 30_000;

    private final Collection<Partition> partitions;
    private final long idleMillis;
    private @Nullable Partition current;

    /** The least watermark of the other partitions, which cannot move during the current one's batch. */
    private long others;

    private long released = Long.MIN_VALUE;

    /** @param idle the user's measure of silence, if there is one */
    PartitionTimes(Collection<Partition> partitions, @Nullable Duration idle) {
        this.partitions = partitions;
        this.idleMillis = idle == null ? USUAL_MILLIS : idle.toMillis();
    }

    /** Says that the next rows are of this partition. */
    void enter(Partition partition) {
        current = partition;
        others = least(other -> !other.equals(partition), other -> other.watermarks.current())
                .orElse(Long.MAX_VALUE);
    }

    private OptionalLong least(Predicate<Partition> counts, ToLongFunction<Partition> watermark) {
        return partitions.stream()
                .filter(Partition::isOpen)
                .filter(counts)
                .mapToLong(watermark)
                .min();
    }

    @Override
    public long afterRow(Row row) {
        Partition partition = Objects.requireNonNull(current);
        partition.active = true;
        return Math.min(others, partition.watermarks.afterRow(row));
    }

    @Override
    public long betweenBatches() {
        return Math.max(
                released, least(any -> true, each -> each.watermarks.current()).orElse(Long.MIN_VALUE));
    }

    /** To be called before the brokers are asked. */
    void beginSurvey() {
        for (Partition partition : partitions) {
            partition.silentMillis = partition.active ? 0 : partition.silentMillis;
            partition.surveyed = partition.watermarks.current();
            partition.active = false;
        }
    }

    /**
     * Ends the survey, unless a partition has records that may yet give it a row. Tells whether it did.
     *
     * @param ends where the brokers said that each partition ends
     * @param millis the time that the survey stands for
     */
    boolean endSurvey(ToLongFunction<Partition> ends, long millis) {
        if (partitions.stream()
                .anyMatch(each -> each.isOpen() && !each.active && each.offset < ends.applyAsLong(each))) {
            return false;
        }
        boolean allSilent = partitions.stream().noneMatch(each -> each.active);
        long highest = Long.MIN_VALUE;
        for (Partition partition : partitions) {
            partition.silentMillis = partition.active ? 0 : partition.silentMillis + millis;
            highest = Math.max(highest, partition.surveyed);
            if (allSilent) {
                highest = Math.max(highest, partition.watermarks.afterSilence(millis));
            }
        }
        released = least(each -> !isIdle(each), each -> each.surveyed).orElse(highest);
        return true;
    }

    private boolean isIdle(Partition partition) {
        boolean empty = partition.surveyed == Long.MIN_VALUE;
        return partition.silentMillis >= (empty ? Math.min(EMPTY_MILLIS, idleMillis) : idleMillis);
    }

    /** Producers could not write either, so each partition gets its whole time again. */
    void afterOutage() {
        partitions.forEach(partition -> partition.silentMillis = 0);
    }

    @Override
    public long withoutDisorder() {
        return partitions.stream()
                .mapToLong(each -> each.watermarks.withoutDisorder())
                .max()
                .orElse(Long.MIN_VALUE);
    }

    @Override
    public void save(RunPosition position) {
        partitions.forEach(each -> each.watermarks.save(PartitionMark.watermarkOf(each.id.partition()), position));
    }

    @Override
    public void resume(RunPosition position) {
        partitions.forEach(each -> each.watermarks.resume(PartitionMark.watermarkOf(each.id.partition()), position));
    }
}
