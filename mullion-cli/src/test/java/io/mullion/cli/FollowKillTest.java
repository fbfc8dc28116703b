package io.mullion.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills a real process again and again while its file is written and rotated, also when the process is down. */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
@Timeout(600)
class FollowKillTest {
    private static final int KILLS = 10;
    private static final String HEADER = "k,t,v\n";
    private static final String JOB = " " + Shorthand.COLUMNS
            + " --window tumbling:10s --agg count --agg sum:v --out-of-order 2s --output @out --late-output @late";

    private final Random random = new Random(1);
    private final StringBuilder all = new StringBuilder(HEADER);
    private final Workspace here;
    private int time = 100;
    private int rotations;

    FollowKillTest(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachRowCountsOnce(boolean copies) throws Exception {
        String flags = "@log --follow --checkpoint-every 20ms" + JOB + Workspace.CHECKPOINTS;
        Files.writeString(here.path("log"), HEADER);
        for (int kill = 0; kill < KILLS; kill++) {
            long before = here.newest();
            try (var command = new Command(here, flags)) {
                write();
                command.await(() -> here.newest() > before);
                for (int i = random.nextInt(40); i >= 0; i--) {
                    writeOrRotate(copies);
                    Thread.sleep(random.nextInt(40));
                }
                Outcome killed = command.kill();
                assertThat(killed.status()).as(killed.err()).isEqualTo(128 + 9);
            }
            for (int i = random.nextInt(20); i >= 0; i--) {
                writeOrRotate(copies);
            }
        }
        append("end," + (time + 1000) + ",0\n");
        Outcome last = here.run("@log --once" + JOB + Workspace.CHECKPOINTS);
        assertThat(last.err()).doesNotContain("lost");
        assertThat(rotations).isGreaterThan(KILLS);
        String results = here.bytes("out");
        String late = here.bytes("late");

        Files.writeString(here.path("whole"), all);
        Workspace.Unbroken plain = here.unbroken("@whole" + JOB);
        assertThat(results).isEqualTo(plain.out().substring(0, plain.out().lastIndexOf("\nend,") + 1));
        assertThat(late).isEqualTo(plain.late()).hasSizeGreaterThan(HEADER.length());
    }

    private void writeOrRotate(boolean copies) throws IOException {
        if (random.nextInt(6) > 0) {
            write();
            return;
        }
        for (int i = rotations++; i > 0; i--) {
            String end = i > 1 ? ".gz" : "";
            Files.move(here.path("log." + i + end), here.path("log." + (i + 1) + end));
        }
        if (rotations > 1) {
            try (var out = new GZIPOutputStream(Files.newOutputStream(here.path("log.2.gz")))) {
                Files.copy(here.path("log.2"), out);
            }
            Files.setLastModifiedTime(here.path("log.2.gz"), Files.getLastModifiedTime(here.path("log.2")));
            Files.delete(here.path("log.2"));
        }
        if (copies) {
            Files.copy(here.path("log"), here.path("log.1"));
        } else {
            Files.move(here.path("log"), here.path("log.1"));
        }
        Files.writeString(here.path("log"), copies ? "" : HEADER);
    }

    private void write() throws IOException {
        var rows = new StringBuilder();
        for (int i = random.nextInt(100); i >= 0; i--) {
            int behind = random.nextInt(20) == 0 ? 30 : 0;
            rows.append("k" + random.nextInt(5) + "," + (time++ - behind) + "," + random.nextInt(100) + "\n");
        }
        append(rows.toString());
    }

    private void append(String rows) throws IOException {
        all.append(rows);
        Files.writeString(here.path("log"), rows, APPEND);
    }
}
