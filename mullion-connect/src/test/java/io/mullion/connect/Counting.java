package io.mullion.connect;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.DataStream;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.time.WatermarkStrategy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A job that counts the elements of each key in windows of 10 ms. A result reads {@code a 0-10 2}. */
final class Counting {
    static final WatermarkStrategy<String> IN_ORDER = WatermarkStrategy.forMonotonousTimestamps();

    final Connect connect = Connect.to(Pipeline.create());
    final List<String> results = new ArrayList<>();
    final List<String> messages = new ArrayList<>();

    Counting() {
        connect.logTo((level, message) -> messages.add(message));
    }

    static DataStream<String> count(DataStream<String> elements) {
        return elements.keyBy(element -> element.startsWith("@") ? null : element.substring(0, element.indexOf('@')))
                .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                .aggregate(Aggregates.count())
                .uid("counts")
                .firings()
                .map(f ->
                        f.key() + " " + f.window().getStart() + "-" + f.window().getEnd() + " " + f.value());
    }

    static Counting of(Source<String> source, WatermarkStrategy<String> strategy) {
        var counting = new Counting();
        counting.collect(counting.connect.read("in", source, strategy));
        return counting;
    }

    void collect(DataStream<String> elements) {
        connect.write("out", count(elements), (result, time) -> results.add(result));
    }

    static JobOptions in(Path folder) {
        return JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder));
    }

    /** Returns what fires before the end of the input. */
    List<String> beforeTheEnd() {
        try (ConnectedJob job = connect.start(JobOptions.defaults())) {
            assertThat(job.readToEnd()).isTrue();
            return results;
        }
    }
}
