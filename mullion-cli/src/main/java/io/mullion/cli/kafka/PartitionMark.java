package io.mullion.cli.kafka;

import io.mullion.cli.resume.RunPosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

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

    public static List<PartitionMark> allIn(RunPosition position, Map<String, String> watermarks) {
        List<String> offsets = position.texts(OFFSETS);
        List<String> ends = position.texts(ENDS);
        List<PartitionMark> marks = new ArrayList<>();
        for (int i = 0; i < offsets.size(); i++) {
            marks.add(new PartitionMark(
                    i,
                    Long.parseLong(offsets.get(i)),
                    Long.parseLong(ends.get(i)),
                    new RunPosition(watermarks).number(Integer.toString(i), Long.MIN_VALUE)));
        }
        return marks;
    }

    public boolean isOpen() {
        return offset < end;
    }
}
