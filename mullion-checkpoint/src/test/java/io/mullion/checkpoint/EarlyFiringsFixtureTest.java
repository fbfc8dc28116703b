package io.mullion.checkpoint;

import static io.mullion.checkpoint.Sums.ms;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.triggers.WindowEndTrigger;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ticks of early firings are stored, on either algorithm. Version 1 had only the general one for them. */
class EarlyFiringsFixtureTest {
    @TempDir
    Path folder;

    private static Sums sums() {
        return new Sums(keyed -> keyed.window(SlidingEventTimeWindows.of(ms(10), ms(5)))
                .trigger(WindowEndTrigger.inEventTime().withEarlyFirings(ms(4)))
                .aggregate(Sums.builtIn()));
    }

    static void write(Path folder) {
        Sums sums = sums();
        try (Job job = sums.start(folder)) {
            Fixture.before(sums, job);
        }
    }

    @Test
    void theFixtureGoesOn() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("/fixtures-2/EARLY")) {
            Files.copy(in, folder.resolve("checkpoint-1"));
        }
        assertGoesOn("aligned");
    }

    @Test
    void aCheckpointOfTheGeneralAlgorithmKeepsIt() {
        Sums sums = sums();
        JobOptions general = JobOptions.defaults().withGeneralAlgorithm();
        try (Job job = sums.pipeline.start(general.withCheckpoints(CheckpointFolder.at(folder)))) {
            Fixture.before(sums, job);
        }
        assertGoesOn("general");
    }

    /** The window [0,10) of "a" fired at the tick 3 with all its elements, so it next fires at its end. */
    private void assertGoesOn(String algorithm) {
        Sums sums = sums();
        try (Job job = sums.start(folder)) {
            assertThat(job.plans().get(0).algorithm()).isEqualTo(algorithm);
            job.advanceWatermark(sums.input, 7);
            assertThat(sums.results).containsExactlyInAnyOrder("a[5,15)=10", "b[0,10)=4", "b[5,15)=4");
            sums.results.clear();
            job.advanceWatermark(sums.input, 15);
            assertThat(sums.results)
                    .containsExactlyInAnyOrder("a[0,10)=3", "b[0,10)=4", "a[5,15)=10", "b[5,15)=4", "a[10,20)=8");
        }
    }
}
