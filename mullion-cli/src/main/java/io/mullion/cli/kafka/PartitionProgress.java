package io.mullion.cli.kafka;

import io.mullion.table.resume.RunPosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a checkpoint says of one partition.
 *
 * @param offset the offset of the next record
 * @param end where the run stops reading it
 * @param watermark the partition's own watermark, or {@code Long.MIN_VALUE} before its first row
 */
public record PartitionProgress(int partition, long offset, long end, long watermark) {
    /** Takes the position of a {@link io.mullion.kafka.KafkaSource}, and the runner's watermarks by partition. */
    public static List<PartitionProgress> allIn(
            String topic, Map<String, String> position, Map<String, String> watermarks) {
        var offsets = new RunPosition(position);
        var times = new RunPosition(watermarks);
        List<PartitionProgress> partitions = new ArrayList<>();
        for (int i = 0; offsets.has(topic + "/" + i); i++) {
            partitions.add(new PartitionProgress(
                    i,
                    offsets.number(topic + "/" + i),
                    offsets.number(topic + "/" + i + "/end", Long.MAX_VALUE),
                    times.number(topic + "-" + i, Long.MIN_VALUE)));
        }
        return partitions;
    }

    public boolean isOpen() {
        return offset < end;
    }
}
