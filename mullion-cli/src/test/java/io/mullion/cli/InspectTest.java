package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.checkpoint.CheckpointFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InspectTest {
    private Workspace here;

    @BeforeEach
    void begin(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    /** A run that has a checkpoint takes another when it meets a bad row, which here follows these rows. */
    private void stopAfter(String rows, String flags) throws IOException {
        Files.writeString(here.path("in.csv"), "k,t,v\n" + Shorthand.lines(rows + " z@never=1"));
        String all = "@in.csv " + Shorthand.COLUMNS + " --agg count --output @out " + flags + Workspace.CHECKPOINTS;
        for (int looks = 0; here.newest() == 0; looks++) {
            assertThat(here.run(all, Workspace.after(looks)).status()).isEqualTo(130);
        }
        assertThat(here.run(all).err()).contains("never");
    }

    private String inspect(String flags, Object... more) {
        return String.join("\n", here.command("inspect @ck " + flags, more).lines())
                .replace("1970-01-01T", "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --state-dir @state"})
    void itShowsTheStateAndEachWindowOfAKeyAndChangesNothing(String more) throws IOException {
        stopAfter("a@1 a@192 b@192 b@191 b@400", "--window tumbling:5m --out-of-order 208s --evict count:9" + more);
        var before = here.snapshot();
        assertThat(inspect(""))
                .contains(
                        "--window tumbling:5m",
                        "5 rows so far, 0 of them late",
                        "00:03:11.999Z. It rises",
                        "2 live keys, 3 open windows")
                .containsPattern("\"b\" +2 +3 .*\n +\"a\" +1 +2 ");
        assertThat(inspect("--key a"))
                .endsWith("[00:00:00Z, 00:05:00Z) fires at watermark 00:04:59.999Z, now 00:03:11.999Z");
        assertThat(inspect("--key nobody")).contains("No window is open");
        assertThat(here.snapshot()).isEqualTo(before);
    }

    @Test
    void aCountWindowSaysHowFullItIs() throws IOException {
        stopAfter("a@1 a@2 a@3", "--processing-time --window count:100 --where v!=a\\b --key v");
        assertThat(inspect("--key a --key 1")).contains("has 3 of 100 elements");
        assertThat(inspect("")).contains("\"a\", \"1\"");
        here.command("inspect @ck --key a").failsWith(2, "2 columns");
    }

    @Test
    void aFinishedRunAndARankingCanBeInspected() throws IOException {
        Files.writeString(here.path("in.csv"), "k,t,v\n" + Shorthand.lines("a@1"));
        here.run("@in.csv " + Shorthand.COLUMNS
                        + " --agg p90:v --agg distinct:v --top 1 --window calendar:week --week-start sun --zone Asia/Tokyo"
                        + Workspace.CHECKPOINTS)
                .lines();
        assertThat(inspect("")).contains("The run has finished.", "0 live keys");
    }

    @Test
    void aLibraryJobsFolderShowsWhatNeedsNoClassesEvenWhileItRuns() {
        Pipeline pipeline = Pipeline.create();
        Input<String> input = pipeline.input("in");
        input.keyBy(text -> text).countWindow(5).aggregate(Aggregates.count());
        try (Job job = pipeline.start(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(here.path("ck"))))) {
            job.push(input, "a");
            job.checkpoint(Map.of("offset", "\u001b1"));
            assertThat(inspect(""))
                    .contains("after 1 element", "CountTrigger(5)", "offset: \\u001b1", "CheckpointFolder.readOnly");
        }
    }

    @Test
    void aFolderWithoutCheckpointsIsNamed() throws IOException {
        here.command("inspect @ck").failsWith(1, "is not a folder");
        Files.createDirectory(here.path("ck"));
        here.command("inspect @ck").failsWith(1, "There is no checkpoint");
        Files.writeString(here.path("ck/checkpoint-1"), "junk");
        here.command("inspect @ck").failsWith(1, "damaged");
    }
}
