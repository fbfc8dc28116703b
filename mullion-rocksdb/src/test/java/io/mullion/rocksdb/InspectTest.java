package io.mullion.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.mullion.Input;
import io.mullion.Inspection;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.OpenWindow;
import io.mullion.Pipeline;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.checkpoint.CheckpointInfo;
import io.mullion.state.CheckpointException;
import io.mullion.windows.TimeWindow;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectTest {
    @TempDir
    Path folder;

    private final Pipeline pipeline = Pipeline.create();
    private final Input<String> input = pipeline.input("a \"name\", window");

    InspectTest() {
        input.keyBy(text -> text)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .<Integer>apply((key, window, texts, out) -> out.collect(1))
                .uid("texts");
    }

    private void assertShowsAll(Job job) {
        Inspection.DefinitionState state = job.inspect().definitions().get(0);
        assertThat(List.of(state.liveKeys(), state.openWindows(), state.watermark()))
                .containsExactly(3001L, 3002L, 5L);
        assertThat(state.largestKeys().subList(0, 1))
                .extracting(Inspection.LargeKey::key, Inspection.LargeKey::bufferedElements)
                .containsExactly(tuple("large", 40L));
        assertThat(job.openWindows("large"))
                .extracting(OpenWindow::window)
                .containsExactly(new TimeWindow(0, 10_000), new TimeWindow(10_000, 20_000));
        assertThat(job.openWindows(42)).isEmpty();
    }

    @Test
    void keysOnDiskAndACheckpointInUseCanBeInspected() {
        Path checkpoints = folder.resolve("checkpoints");
        JobOptions reading = JobOptions.defaults().withCheckpoints(CheckpointFolder.readOnly(checkpoints));
        try (Job job = pipeline.start(JobOptions.defaults()
                .withStateBackend(RocksDbBackend.at(folder.resolve("state"), 1))
                .withCheckpoints(CheckpointFolder.at(checkpoints)))) {
            assertThatThrownBy(() -> pipeline.start(reading))
                    .isInstanceOf(CheckpointException.class)
                    .hasMessageContaining("no checkpoint");
            IntStream.range(0, 40).forEach(i -> job.push(input, "large", i * 500L));
            IntStream.range(0, 3000).forEach(i -> job.push(input, "k" + i, 10));
            job.advanceWatermark(input, 5);
            assertShowsAll(job);
            job.checkpoint(Map.of("offset", "7"));
            assertThat(job.metrics())
                    .filteredOn(metric -> metric.name().contains("checkpoint"))
                    .hasSize(3)
                    .allMatch(metric -> metric.value().getAsDouble() > 0);

            try (Job copy = pipeline.start(reading)) {
                assertShowsAll(copy);
                assertThatThrownBy(() -> copy.checkpoint(Map.of())).hasMessageContaining("only for reading");
            }
            CheckpointInfo info = CheckpointFolder.newest(checkpoints);
            assertThat(info.position()).isEqualTo(Map.of("offset", "7"));
            assertThat(info.elements()).isEqualTo(3040);
            assertThat(info.definitions())
                    .singleElement()
                    .satisfies(settings -> assertThat(settings).containsEntry("uid", "\"texts\""));
            job.finish();
            assertThat(job.stats().results()).isEqualTo(3002);
        }
    }
}
