package io.mullion.checkpoint;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TrailingWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.evictors.CountEvictor;
import io.mullion.functions.AggregateFunction;
import io.mullion.windows.TrailingResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The stored form of trailing windows. Never write the fixture of a released version again. */
class TrailingCheckpointTest {
    private static final Path FIXTURE = Path.of("src/test/resources/fixtures-2/TRAILING");
    private static final TrailingWindows WINDOWS = TrailingWindows.of(ofMillis(10));

    @TempDir
    Path folder;

    private final List<String> results = new ArrayList<>();
    private Input<Long> input;

    private Job start(TrailingWindows windows, AggregateFunction<Long, ?, Long> function) {
        var pipeline = Pipeline.create();
        input = pipeline.input("in");
        input.keyBy(value -> "a")
                .trailing(windows)
                .aggregate(function)
                .forEach(result -> results.add(result.timestamp() + " " + result.values()));
        return pipeline.start(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder)));
    }

    /** One element has been answered, and two wait. */
    private void store() {
        try (Job job = start(WINDOWS, Aggregates.sumLong(value -> value))) {
            job.push(input, 1L, 1);
            job.push(input, 4L, 12);
            job.push(input, 2L, 6);
            job.advanceWatermark(input, 4);
            job.checkpoint(Map.of());
        }
        results.clear();
    }

    @Test
    @EnabledIfSystemProperty(named = "fixture", matches = "TRAILING")
    void write() throws IOException {
        store();
        Files.copy(CheckpointFolder.newest(folder).file(), FIXTURE);
    }

    @Test
    void theFixtureGoesOn() throws IOException {
        Files.copy(FIXTURE, folder.resolve("checkpoint-1"));

        try (Job job = start(WINDOWS, Aggregates.sumLong(value -> value))) {
            job.push(input, 8L, 11);
            job.finish();
        }

        assertThat(results).containsExactly("6 [3]", "11 [11]", "12 [14]");
    }

    @Test
    void theFunctionAndAllButTheLongestLengthMayChange() {
        store();
        assertThatThrownBy(() -> start(TrailingWindows.of(ofMillis(20)), Aggregates.count()))
                .hasMessageContaining("TrailingWindows(10ms)")
                .hasMessageContaining("TrailingWindows(20ms)");

        try (Job job = start(TrailingWindows.of(ofMillis(5), ofMillis(10)), Aggregates.count())) {
            job.finish();
        }

        assertThat(results).containsExactly("6 [2, 2]", "12 [1, 2]");
    }

    @Test
    void anExpiryThatIsAddedAppliesToStoredKeys() {
        try (Job job = start(TrailingWindows.ofElements(5), Aggregates.count())) {
            job.push(input, 1L, 1);
            job.advanceWatermark(input, 4);
            job.checkpoint(Map.of());
        }

        try (Job job = start(TrailingWindows.ofElements(5).withExpiry(ofMillis(10)), Aggregates.count())) {
            job.push(input, 1L, 11);
            job.advanceWatermark(input, 20);
            assertThat(job.stats().liveKeys()).isZero();
        }

        assertThat(results).containsExactly("1 [1]", "11 [1]");
    }

    private record Payment(String card, List<Long> cents) {}

    @Test
    void recordsAndTheResultsThatAFurtherWindowHoldsAreStoredAndCapped() {
        var pipeline = Pipeline.create();
        pipeline.registerType(Payment.class);
        Input<Payment> payments = pipeline.input("in");
        payments.keyBy(Payment::card)
                .trailing(TrailingWindows.of(ofMillis(1), ofMillis(10)).excludingPresent())
                .aggregate(Aggregates.maxLong(payment -> payment.cents.get(0)))
                .windowAll(TumblingEventTimeWindows.of(ofMillis(100)))
                .evictor(CountEvictor.of(1))
                // No function shows the class of what this window buffers.
                .aggregate(Aggregates.last((Object result) -> result.toString()))
                .forEach(results::add);
        JobOptions options = JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder));
        try (Job job = pipeline.start(options)) {
            job.push(payments, new Payment("a", List.of(7L)), 1);
            job.push(payments, new Payment("a", List.of(8L)), 5);
            job.advanceWatermark(payments, 5);
            job.checkpoint(Map.of());
        }

        assertThatThrownBy(() -> pipeline.start(options.withMaxBufferedElements(1)))
                .hasMessageContaining("is a, with 2 buffered elements");
        pipeline.start(options).finish();

        assertThat(results)
                .containsExactly(
                        new TrailingResult<>(new Payment("a", List.of(8L)), 5, Arrays.asList(null, 7L)).toString());
    }
}
