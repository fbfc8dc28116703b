package io.mullion.examples;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.mullion.Position;
import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkOutput;
import io.mullion.time.WatermarkStrategy;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.kafka.common.TopicPartition;

/** How far {@link KafkaService} has come in one partition, in offsets and in time. Checkpoints hold both. */
final class PartitionProgress implements WatermarkOutput {
    // Without the maximum jump, one producer's wrong clock would make all later records late, also after a restart.
    private final WatermarkGenerator<String> generator = WatermarkStrategy.<String>forBoundedOutOfOrderness(
                    ofSeconds(5))
            .withMaxJump(ofMinutes(10))
            .createWatermarkGenerator(System::currentTimeMillis);

    private final String name;
    private final OptionalLong resumeAt;
    private long watermark = Long.MIN_VALUE;
    private long silentSince = System.nanoTime();
    private boolean quiet;

    PartitionProgress(TopicPartition partition, Map<String, String> stored) {
        name = partition.topic() + "-" + partition.partition();
        String value = stored.get(name);
        if (value == null) {
            resumeAt = OptionalLong.empty();
        } else {
            String[] parts = value.split(" ", 2);
            resumeAt = OptionalLong.of(Long.parseLong(parts[0]));
            watermark = Long.parseLong(parts[1]);
        }
    }

    OptionalLong resumeAt() {
        return resumeAt;
    }

    Position at(long nextOffset) {
        return new Position(name, nextOffset + " " + watermark);
    }

    void heard(String page, long timestamp) {
        generator.onEvent(page, timestamp, this);
        generator.onPeriodicEmit(this);
        setQuiet(false);
    }

    boolean isSilentFor(Duration time) {
        return System.nanoTime() - silentSince > time.toNanos();
    }

    /** Says whether the partition is passed over, and begins a new stretch of silence. */
    void setQuiet(boolean now) {
        quiet = now;
        silentSince = System.nanoTime();
    }

    boolean isQuiet() {
        return quiet;
    }

    long watermark() {
        return watermark;
    }

    @Override
    public void emitWatermark(Watermark next) {
        watermark = Math.max(watermark, next.getTimestamp());
    }

    // The strategy has no idleness: only the broker can tell silence from a backlog.
    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}
}
