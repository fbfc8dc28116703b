package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.cli.spec.OutputName;
import io.mullion.table.output.Compression;
import io.mullion.table.spec.RulesVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An output holds what its name says, or the run warns. */
class OutputNameTest {
    private static final String COUNT = "@in.csv --key k --window global --agg count";
    private static final String CSV = "k,count\na,1\n";
    private static final String JSON = "{\"k\":\"a\",\"count\":1}\n";
    private static final String STREAMING =
            "@in.csv --time t --key k --window tumbling:1m --agg sum:v --out-of-order 10s";
    private static final String PLAIN = " --output @out --late-output @late --bad-rows @bad";
    private static final String GZIP = " --output @out.gz --late-output @late.gz --bad-rows @bad.gz";

    private final Workspace here;

    OutputNameTest(@TempDir Path folder) throws IOException {
        here = new Workspace(folder);
        Files.writeString(here.path("in.csv"), "k,t\na,1700000000\n");
    }

    private String unzipped(String name) throws IOException {
        try (var in = new GZIPInputStream(Files.newInputStream(here.path(name)))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # name,          flags,          JSON,  gzip,  warned
            x.csv,           '',             false, false, false
            x.txt,           '',             false, false, false
            jsonl,           '',             false, false, false
            x.jsonl.csv,     '',             false, false, false
            x.jsonl,         '',             true,  false, false
            x.NDJSON,        '',             true,  false, false
            x.csv.gz,        '',             false, true,  false
            x.gz,            '',             false, true,  false
            x.JsonL.GZ,      '',             true,  true,  false
            x.jsonl,         --format csv,   false, false, false
            x.csv.gz,        --format jsonl, true,  true,  false
            x.json,          '',             true,  false, true
            x.json,          --format jsonl, true,  false, false
            x.tsv,           '',             false, false, true
            x.tsv.gz,        '',             false, true,  true
            x.parquet,       --format csv,   false, false, true
            x.XLSX,          --format csv,   false, false, true
            x.csv.xz,        '',             false, false, true
            x.tar.gz,        '',             false, true,  true
            """)
    void theNameDecides(String name, String flags, boolean json, boolean gzip, boolean warned) throws IOException {
        Outcome outcome = here.run(COUNT + " --output @" + name + " " + flags);
        assertThat(outcome.lines()).isEmpty();
        assertThat(gzip ? unzipped(name) : here.bytes(name)).isEqualTo(json ? JSON : CSV);
        assertThat(outcome.err().contains("Warning: --output " + here.path(name) + " will hold "))
                .as(outcome.err())
                .isEqualTo(warned);
    }

    @Test
    void theOtherFilesGoByTheirNamesToo() throws IOException {
        String flags = "@in.csv --time t --window tumbling:1m --agg count --out-of-order 0s";
        assertThat(here.run(flags + " --late-output @l.xlsx --bad-rows @b.jsonl --report @r.pdf")
                        .err())
                .contains(
                        "l.xlsx will hold rows in the input's format", "b.jsonl will hold CSV", "r.pdf will hold HTML");
        assertThat(here.run(flags + " --late-output @l.csv.gz --bad-rows @b.csv.gz --report @r.html.gz")
                        .err())
                .doesNotContain("Warning");
        assertThat(unzipped("l.csv.gz")).isEqualTo("k,t\n");
        assertThat(unzipped("b.csv.gz")).isEqualTo("source,place,reason,row\n");
        assertThat(unzipped("r.html.gz")).contains("</html>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", Workspace.CHECKPOINTS})
    void noResultsAreStillGzip(String checkpoints) throws IOException {
        Files.writeString(here.path("in.csv"), "k,t\n");
        for (int run = 0; run < 2; run++) {
            assertThat(here.run(COUNT + " --output @x.jsonl.gz" + checkpoints).lines())
                    .isEmpty();
            assertThat(unzipped("x.jsonl.gz")).isEmpty();
        }
    }

    private void runUnbroken(int rows) throws IOException {
        Files.writeString(here.path("in.csv"), Events.csv(rows, 20, 1).replace(",null,", ",bad,"));
        assertThat(here.run(STREAMING + PLAIN).err()).contains("were late", "Set aside");
    }

    private void assertUnzipsToTheUnbrokenRun(Outcome outcome) throws IOException {
        assertThat(outcome.status()).as(outcome.err()).isZero();
        for (String name : List.of("out", "late", "bad")) {
            assertThat(unzipped(name + ".gz").equals(Files.readString(here.path(name))))
                    .as(name)
                    .isTrue();
        }
    }

    @Test
    void aResumedRunGoesOnAfterItsLastWholeMember() throws IOException {
        runUnbroken(3000);
        String flags = STREAMING + GZIP + Workspace.CHECKPOINTS;
        for (int rows : new int[] {1, 700, 2000}) {
            assertThat(here.run(flags, Workspace.after(rows)).status()).isEqualTo(130);
            if (rows > 1) {
                assertThat(Files.readString(here.path("out"))).startsWith(unzipped("out.gz"));
                // The start of a member, as a kill leaves it.
                Files.write(here.path("out.gz"), new byte[] {0x1f, (byte) 0x8b, 8}, StandardOpenOption.APPEND);
            }
        }
        assertUnzipsToTheUnbrokenRun(here.run(flags));
        Outcome again = here.run(flags);
        assertThat(again.err()).startsWith("Nothing to do");
        assertUnzipsToTheUnbrokenRun(again);
    }

    @Test
    @Tag("slow")
    @Timeout(300)
    void aKilledRunEndsWithTheContentOfAnUnbrokenOne() throws Exception {
        runUnbroken(200_000);
        String flags = STREAMING + GZIP + Workspace.CHECKPOINTS + " --checkpoint-every 20ms";
        for (int kill = 0; kill < 3; kill++) {
            long before = here.newest();
            try (var command = new Command(here, flags)) {
                command.await(() -> here.newest() > before + 2);
                assertThat(command.kill().status()).isNotZero();
            }
        }
        assertUnzipsToTheUnbrokenRun(here.run(flags));
    }

    @Test
    void toTheFirstReleaseNoNameAskedForZstd() {
        assertThat(OutputName.heeded("x.zst", RulesVersion.V1).compression()).isEqualTo(Compression.NONE);
    }

    /** The fixtures have keys like {@code x;=1} before and after the stop, and what 0.1.0 wrote when unbroken. */
    @ParameterizedTest
    @ValueSource(strings = {"out.jsonl", "out.csv.gz"})
    void aRunThatTheFirstReleaseBeganKeepsItsBytes(String name) throws IOException {
        Path fixtures = Path.of("src/test/resources/stopped-outputs");
        Files.write(here.path("in.csv"), Files.readAllBytes(fixtures.resolve("in.csv")));
        Path stopped = fixtures.resolve(name.replace('.', '-'));
        try (Stream<Path> files = Files.walk(stopped)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, here.folder().resolve(stopped.relativize(file)));
            }
        }
        String flags = STREAMING + " --late-output @late.gz --output @" + name + Workspace.CHECKPOINTS;
        assertThat(here.run(flags, Workspace.after(50)).status()).isEqualTo(130);
        Outcome resumed = here.run(flags);
        assertThat(resumed.status()).as(resumed.err()).isZero();
        assertThat(resumed.err()).contains("Resumed after", name + " will hold CSV as plain text");
        assertThat(here.path(name)).hasSameBinaryContentAs(fixtures.resolve("expected-out"));
        assertThat(here.path("late.gz")).hasSameBinaryContentAs(fixtures.resolve("expected-late"));
    }
}
