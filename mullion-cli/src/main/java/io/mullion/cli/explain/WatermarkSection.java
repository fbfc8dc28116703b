package io.mullion.cli.explain;

import io.mullion.cli.kafka.PartitionProgress;
import io.mullion.cli.resume.JobPosition;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.watch.TimeDisplay;
import io.mullion.table.resume.RunPosition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

/** The part of {@code mullion inspect} that says where the watermark is, and what holds it back. */
final class WatermarkSection {
    private WatermarkSection() {}

    static List<String> lines(RunSpec spec, long watermark, RunPosition position) {
        if (watermark == Long.MAX_VALUE) {
            return List.of("The input has ended.");
        }
        if (spec.watermarks() == null && !spec.sortsRows()) {
            return List.of(
                    spec.holdsAllWindows()
                            ? "There is no watermark. Without --out-of-order, all windows wait for the end of the input."
                            : "There is no watermark. These windows do not go by the rows' times.");
        }
        var times = new TimeDisplay(spec.output().zone());
        LongFunction<String> show = time -> time == Long.MIN_VALUE ? "none yet" : times.time(time);
        if (spec.source().topic() == null || spec.watermarks() == null) {
            boolean followsClock =
                    spec.watermarks() != null && spec.watermarks().idle() != null;
            return List.of(show.apply(watermark)
                    + (followsClock
                            ? ". It rises with newer rows, and with the clock once the input is idle."
                            : ". It rises only with newer rows."));
        }
        return partitions(spec.source().topic().name(), position, watermark, show);
    }

    /** A partition that is behind the watermark has been passed over as idle, and holds nothing back. */
    private static List<String> partitions(
            String topic, RunPosition position, long watermark, LongFunction<String> show) {
        List<PartitionProgress> partitions = PartitionProgress.allIn(
                topic,
                JobPosition.ofInput(position.toMap()).part(JobPosition.TOPIC),
                position.part("watermark/" + JobPosition.INPUT));
        long least = partitions.stream()
                .filter(progress -> progress.isOpen() && progress.watermark() >= watermark)
                .mapToLong(PartitionProgress::watermark)
                .min()
                .orElse(Long.MAX_VALUE);
        List<String> holders = new ArrayList<>();
        var table = new TextTable();
        table.add("partition", "next offset", "watermark", "");
        for (PartitionProgress progress : partitions) {
            boolean holds = progress.isOpen() && progress.watermark() == least;
            if (holds) {
                holders.add("partition " + progress.partition());
            }
            table.add(
                    Integer.toString(progress.partition()),
                    Long.toString(progress.offset()),
                    show.apply(progress.watermark()),
                    !progress.isOpen()
                            ? "read to its end"
                            : holds ? "holds the watermark back" : progress.watermark() < watermark ? "was idle" : "");
        }
        List<String> lines = new ArrayList<>(List.of(
                show.apply(watermark)
                        + (holders.isEmpty() ? "." : ", held back by " + String.join(" and ", holders) + "."),
                ""));
        table.lines().forEach(line -> lines.add(line.stripTrailing()));
        return lines;
    }
}
