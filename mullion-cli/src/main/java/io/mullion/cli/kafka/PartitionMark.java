package io.mullion.cli.kafka;

import io.mullion.cli.resume.RunPosition;
import java.util.ArrayList;
import java.util.List;

/**
 * What a checkpoint says of one partition.
 *
 * @param offset that of the next record
 * @param end where the run stops reading it
 * @param watermark its own, or {@code Long.MIN_VALUE} before its first row
 */
public record PartitionMark(int partition, long offset, long end, long watermark) {
    static final String OFFSETS = "topic.offset";
    static final String ENDS = "topic.end";

    static String watermarkOf(int partition) {
        return "watermark." + partition;
    }

    public static List<PartitionMark> allIn(RunPosition position) {
        List<String> offsets = position.texts(OFFSETS);
        List<String> ends = position.texts(ENDS);
        List<PartitionMark> marks = new ArrayList<>();
        for (int i = 0; i < offsets.size(); i++) {
            marks.add(new PartitionMark(
                    i,
                    Long.parseLong(offsets.get(i)),
                    Long.parseLong(ends.get(i)),
                    position.has(watermarkOf(i)) ? position.number(watermarkOf(i)) : Long.MIN_VALUE));
        }
        return marks;
    }

    public boolean isOpen() {
        return offset < end;
    }
}
