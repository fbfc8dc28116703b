package io.mullion.cli;

import static io.mullion.cli.Workspace.CHECKPOINTS;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.cli.Workspace.Unbroken;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Kills real processes: at least 21 times on each host, 6 of them in the middle of a checkpoint. A kill counts only if
 * the next process finds the run unfinished, and a test goes on until it has enough, however fast the machine is.
 */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
@Timeout(600)
class KillTest {
    private static final int KILLS = 7;
    private static final int KILLS_IN_A_CHECKPOINT = 2;
    private static final int KILLED = 128 + 9;

    private int kills;
    private int killsInACheckpoint;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | 50    | ''                 | --window sliding:4m/2m --out-of-order 10s --lateness 20s --late-output @late
            2 | 50    | ''                 | --window count:6/2 --format table
            3 | 50    | ''                 | --window session:30s --format jsonl
            4 | 50    | --state-dir @state | --window sliding:4m/2m --out-of-order 10s --lateness 20s --late-output @late
            5 | 50    | --state-dir @state | --window count:6/2 --format table
            6 | 50    | --state-dir @state | --window session:30s --format jsonl
            7 | 30000 | ''                 | --window sliding:4h/2h --out-of-order 10s
            """)
    void killedRunsEndAsAnUnbrokenOne(long seed, int keys, String host, String mode, @TempDir Path folder)
            throws Exception {
        var random = new Random(seed);
        String flags = "@in.csv --time t --key k --agg count --agg sum:v --agg last:note --output @out " + mode;
        while (kills < KILLS || killsInACheckpoint < KILLS_IN_A_CHECKPOINT) {
            var here = new Workspace(Files.createTempDirectory(folder, "round"));
            Files.writeString(here.path("in.csv"), Events.csv(60_000, keys, random.nextLong()));
            Unbroken unbroken = here.unbroken(flags);
            here.assertEndedAs(unbroken, killUntilDone(here, flags + CHECKPOINTS + " " + host, random));
        }
    }

    private Outcome killUntilDone(Workspace here, String flags, Random random) throws Exception {
        Path unfinished = here.path("ck/unfinished");
        boolean first = true;
        boolean torn = false;
        while (true) {
            long before = here.newest();
            boolean enough = kills >= KILLS && killsInACheckpoint >= KILLS_IN_A_CHECKPOINT;
            Outcome outcome;
            try (var command = new Command(here, flags + " --checkpoint-every 10ms")) {
                if (!enough) {
                    // A new checkpoint shows that it is under way, and that the last kill's remains are gone.
                    long target = before + 1 + random.nextInt(2);
                    command.await(() -> here.newest() >= target);
                    Thread.sleep(random.nextInt(40));
                    if (random.nextBoolean()) {
                        command.await(() -> Files.exists(unfinished));
                    }
                }
                outcome = enough ? command.outcome() : command.kill();
            }
            if (!first && outcome.err().startsWith("Resumed after")) {
                kills++;
                killsInACheckpoint += torn ? 1 : 0;
            }
            if (outcome.status() != KILLED) {
                return outcome;
            }
            assertThat(outcome.err()).doesNotContain("mullion: ");
            first = false;
            torn = Files.exists(unfinished);
        }
    }
}
