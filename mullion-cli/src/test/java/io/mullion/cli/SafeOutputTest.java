package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SafeOutputTest {
    private static final String COUNT =
            "@in.csv " + Shorthand.COLUMNS + " --window tumbling:10s --agg count --out-of-order 0s";
    private final Workspace here;

    SafeOutputTest(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    private void input(String rows) throws IOException {
        Files.writeString(here.path("in.csv"), "k,t,v\n" + rows);
    }

    @Test
    void textThatASpreadsheetWouldRunGetsAnApostrophe() {
        String csv = "=k,v\n=1+1,-5\n+cmd,+1.5e3\n-,@x\n-2,-2+3\n";
        String flags = "--key =k --window count:1 --agg last:v";
        Outcome outcome = Outcome.piping(csv, flags);
        assertThat(outcome.lines()).containsExactly("'=k,last_v", "'=1+1,-5", "'+cmd,+1.5e3", "-,'@x", "-2,'-2+3");
        assertThat(outcome.err()).contains("apostrophe before 5 cells", "--raw-text");

        Outcome raw = Outcome.piping(csv, flags + " --raw-text");
        assertThat(raw.out()).isEqualTo(csv.replace(",v\n", ",last_v\n"));
        Outcome json = Outcome.piping(csv, flags + " --format jsonl");
        assertThat(json.out() + json.err() + raw.err()).contains("\"=1+1\"").doesNotContain("'", "apostrophe");
    }

    @Test
    void aFailedRunLeavesTheEarlierOutputAndADraft() throws IOException {
        Files.writeString(here.path("out"), "earlier");
        input("a,1,0\na,11,0\na,never,0\n");
        here.run(COUNT + " --output @out").failsWith(1, "line 4");
        assertThat(here.bytes("out")).isEqualTo("earlier");
        assertThat(here.bytes("out.partial")).hasLineCount(2);

        input("a,1,0\na,11,0\n");
        assertThat(here.run(COUNT + " --output @out").status()).isZero();
        assertThat(here.bytes("out")).hasLineCount(3);
        assertThat(here.path("out.partial")).doesNotExist();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aReplacedOutputKeepsItsLinkAndItsPermissions() throws IOException {
        input("a,1,0\n");
        var onlyMine = PosixFilePermissions.fromString("rw-------");
        Files.setPosixFilePermissions(Files.createFile(here.path("real")), onlyMine);
        Files.createSymbolicLink(here.path("out"), here.path("real"));
        assertThat(here.run(COUNT + " --output @out").status()).isZero();
        assertThat(here.path("out")).isSymbolicLink();
        assertThat(here.bytes("real")).hasLineCount(2);
        assertThat(Files.getPosixFilePermissions(here.path("real"))).isEqualTo(onlyMine);
    }

    @Test
    void noOutputMayBeAnInputOrAnotherOutput() throws IOException {
        input("a,1,0\n");
        Files.copy(here.path("in.csv"), here.path("out.partial"));
        here.run(COUNT + " --bad-rows @in.csv").failsWith(2, "also an input");
        here.run("@out.partial " + COUNT + " --output @out").failsWith(2, "also an input");
        here.run(COUNT + " --bad-rows @x --late-output @x").failsWith(2, "Give each its own file");
        assertThat(here.bytes("out.partial")).isEqualTo(here.bytes("in.csv"));
    }

    @Test
    void badRowsAreWrittenOnceWithTheirReasonAlsoAcrossAResume() throws IOException {
        input("a,1,0\n=a,never,0\n" + "a,11,0\n".repeat(50) + "a,12\n");
        String flags = COUNT + " --output @out --bad-rows @bad";
        Workspace.Unbroken unbroken = here.unbroken(flags);
        String bad = here.bytes("bad");
        assertThat(bad)
                .startsWith("source,place,reason,row\n")
                .contains("line 3", "\"'=a,never,0\"", "line 54")
                .hasLineCount(3);

        assertThat(here.run(flags + Workspace.CHECKPOINTS, Workspace.after(20)).status())
                .isEqualTo(130);
        here.assertEndedAs(unbroken, here.run(flags + Workspace.CHECKPOINTS));
        assertThat(here.bytes("bad")).isEqualTo(bad);
    }

    @Test
    void tooManyWindowsForARowAreRefusedAtOnce() throws IOException {
        input("a,1,0\n");
        String flags = "@in.csv " + Shorthand.COLUMNS + " --agg count --window ";
        here.run(flags + "sliding:365d/1s").failsWith(2, "10,000,000 windows");
        here.run(flags + "sliding:2d/1s --early count:5").failsWith(2, "100,000 windows");
        here.run(flags + "sliding:2d/1s --early 5s --purge").failsWith(2, "100,000 windows");
        here.run(flags + "cumulative:week/1s --evict count:5").failsWith(2, "100,000 windows");
    }
}
