package io.mullion.cli;

import static io.mullion.cli.Workspace.CHECKPOINTS;
import static io.mullion.cli.Workspace.after;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.cli.Workspace.Unbroken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A stopped run does not go on if its results could be wrong, and its refusal changes no file. */
class RefusalTest {
    private static final String PLAIN = "@in.csv --time t --key k --window tumbling:1m --agg count --agg sum:v"
            + " --out-of-order 10s --output @out --late-output @late";
    private static final String FLAGS = PLAIN + CHECKPOINTS;

    private Workspace here;
    private Unbroken unbroken;

    @BeforeEach
    void stopHalfWay(@TempDir Path folder) throws IOException {
        here = new Workspace(folder);
        Files.writeString(here.path("in.csv"), Events.csv(1000, 3, 1));
        unbroken = here.unbroken(PLAIN);
        here.run(FLAGS, after(500)).failsWith(130, "after 500 rows");
    }

    private void refuses(String flags, int status, String... message) throws IOException {
        var before = here.snapshot();
        here.run(flags).failsWith(status, message);
        assertThat(here.snapshot()).isEqualTo(before);
    }

    private void flip(String name, int at) throws IOException {
        byte[] bytes = Files.readAllBytes(here.path(name));
        bytes[Math.floorMod(at, bytes.length)] ^= 1;
        Files.write(here.path(name), bytes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tumbling:1m | tumbling:90s               | --window tumbling:1m, and this one has --window tumbling:90s
            tumbling:1m | session:1m                 | has --window session:1m
            sum:v       | max:v                      | --agg count --agg sum:v, and this one has --agg count --agg max:v
            --key k     | --key note                 | had --key k, and this one has --key note
            --key k     | ''                         | had --key k, and this one has no --key
            --time t    | --time v                   | has --time v
            10s         | 11s                        | had --out-of-order 10s
            @out        | @other                     | had --output out, and this one has --output other
            @late       | @other                     | has --late-output other
            10s         | 10s --zone Europe/Paris    | had no --zone, and this one has --zone Europe/Paris
            10s         | 10s --format table         | had --format csv
            10s         | 10s --time-format epoch-ms | has --time-format epoch-ms
            10s         | 10s --offset 5s            | has --offset 5s
            10s         | 10s --lateness 1h --purge  | has --purge; that run had no --lateness
            10s         | 10s --trigger every:5s     | has --trigger every:5s
            10s         | 10s --evict delta:v/2.5    | has --evict delta:v/2.5
            tumbling:1m | calendar:2weeks            | has --window calendar:2week
            tumbling:1m | calendar:week --week-start sunday | has --week-start sun
            tumbling:1m | cumulative:1day/60m        | has --window cumulative:day/1h
            tumbling:1m | cumulative:24h/1h          | has --window cumulative:1d/1h
            tumbling:1m | session:1m/5m              | has --window session:1m/5m
            tumbling:1m | batch:3/5s                 | has --window batch:3/5s
            sum:v       | p99.90:v                   | has --agg count --agg p99.9:v
            10s         | 10s --early 5s             | has --early 5s
            10s         | 10s --trigger count:2 --flush | has --flush
            10s         | 10s --fill                 | has --fill
            10s         | 10s --fill --expire 1h     | has --expire 1h
            10s         | 10s --top 2                | has --top 2
            10s         | 10s --idle 5s              | has --idle 5s
            10s         | 10s --max-jump 1h          | has --max-jump 1h
            """)
    void otherFlags(String from, String to, String difference) throws IOException {
        refuses(FLAGS.replace(from, to), 2, difference, "Give the same flags, or delete ", "replaces the output files");
    }

    @Test
    void anotherRankingOrNone() {
        String flags = PLAIN + " --checkpoint-dir @ranked";
        here.run(flags + " --top 2", Workspace.after(100));
        here.run(flags + " --top 3").failsWith(2, "had --top 2, and this one has --top 3");
        here.run(flags).failsWith(2, "had --top 2, and this one has no --top");
    }

    @ParameterizedTest
    @ValueSource(ints = {30, -2})
    void anInputThatDiffersInOneBitButNotInSizeOrDate(int at) throws IOException {
        var date = Files.getLastModifiedTime(here.path("in.csv"));
        flip("in.csv", at);
        Files.setLastModifiedTime(here.path("in.csv"), date);
        refuses(FLAGS, 1, "in.csv has changed", "not the content");
        flip("in.csv", at);
        here.assertEndedAs(unbroken, here.run(FLAGS));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anInputThatHasGrown(boolean finished) throws IOException {
        if (finished) {
            here.assertEndedAs(unbroken, here.run(FLAGS));
        }
        Files.writeString(here.path("in.csv"), "1700002000,k1,5,x\n", APPEND);
        refuses(FLAGS, 1, "in.csv has changed (it had ");
    }

    @Test
    void anotherNumberOfInputs() throws IOException {
        refuses("@in.csv " + FLAGS, 1, "had 1 input file, and this one has 2");
    }

    @ParameterizedTest
    @CsvSource({"out, --output", "late, --late-output"})
    void anOutputThatIsAlteredShorterOrMissing(String name, String flag) throws IOException {
        // Neither may lose this, which a resume would cut off.
        Files.writeString(here.path("out"), "tail", APPEND);
        Files.writeString(here.path("late"), "tail", APPEND);
        flip(name, 20);
        refuses(FLAGS, 1, flag + " ", "has been altered");
        Files.writeString(here.path(name), "t,");
        refuses(FLAGS, 1, flag + " ", "is shorter");
        Files.delete(here.path(name));
        refuses(FLAGS, 1, flag + " ", "is missing");
    }

    @Test
    void aFinishedOutputThatHasGrown() throws IOException {
        here.assertEndedAs(unbroken, here.run(FLAGS));
        Files.writeString(here.path("out"), "my note", APPEND);
        refuses(FLAGS, 1, "has been altered");
    }

    @Test
    void aDamagedCheckpointUntilItIsDeleted() throws IOException {
        here.run(FLAGS, after(800));
        String newest = "ck/checkpoint-" + here.newest();
        byte[] whole = Files.readAllBytes(here.path(newest));
        for (int at = 0; at < whole.length; at += 61) {
            Files.write(here.path(newest), Arrays.copyOf(whole, at));
            refuses(FLAGS, 1, "is damaged");
            Files.write(here.path(newest), whole);
            flip(newest, at);
            refuses(FLAGS, 1, "is damaged", "delete it to go back");
        }
        Files.delete(here.path(newest));
        Outcome resumed = here.run(FLAGS);
        assertThat(resumed.err()).startsWith("Resumed after 500 rows");
        here.assertEndedAs(unbroken, resumed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --checkpoint-every 1s                           | Add --checkpoint-dir
            --checkpoint-dir @new --checkpoint-every 0s     | longer than zero
            --checkpoint-dir @new -                         | standard input cannot
            --checkpoint-dir @in.csv                        | is a file
            --checkpoint-dir @.                             | overlaps the input
            --checkpoint-dir @link                          | overlaps the input
            --checkpoint-dir @ck --output @ck/lock          | overlaps --output
            --checkpoint-dir @new/ck --output @new          | overlaps --output
            --state-dir @new --output @link/new             | overlaps --output
            --checkpoint-dir @mullion-state --state-dir @.  | overlaps --checkpoint-dir
            """)
    void foldersThatCannotWork(String flags, String message) throws IOException {
        Files.createSymbolicLink(here.path("link"), here.folder());
        refuses("@in.csv --window global --agg count " + flags, 2, message);
        assertThat(here.path("new")).doesNotExist();
    }
}
