package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Zstd works wherever gzip does. */
class ZstdTest {
    private static final String SUM = " --window global --agg sum:v";
    private static final String STREAMING =
            "@in.csv --time t --key k --window tumbling:1m --agg sum:v --out-of-order 10s";

    private final Workspace here;

    ZstdTest(@TempDir Path folder) throws IOException {
        here = new Workspace(folder);
    }

    private static byte[] frame(String text) {
        return Zstd.compress(text.getBytes(UTF_8));
    }

    private String unpacked(String name) throws IOException {
        try (var in = new ZstdInputStream(Files.newInputStream(here.path(name)))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --once" + Workspace.CHECKPOINTS})
    void theFramesOfAFileAreOneText(String mode) throws IOException {
        Files.write(here.path("in"), frame("t,v\n1700000000,1\n1700000001,2"));
        Files.write(here.path("in"), frame("0\n1800000000,5\n"), StandardOpenOption.APPEND);
        Outcome outcome = here.run("@in --time t --window tumbling:1d --agg sum:v --out-of-order 0s" + mode);
        assertThat(outcome.rows().get(0)).endsWith(",21");
    }

    @Test
    void aFileThatIsCutAnywhereIsRefused() throws IOException {
        byte[] whole = frame("v\n1\n");
        for (int length = 2; length < whole.length; length++) {
            Files.write(here.path("in"), Arrays.copyOf(whole, length));
            here.run("@in" + SUM).failsWith(1, "the zstd data is damaged or cut short");
        }
    }

    @Test
    void twoLayersAreRefused() throws IOException {
        Files.write(here.path("in"), Zstd.compress(frame("v\n1\n")));
        here.run("@in" + SUM).failsWith(1, "compressed twice");
    }

    @Test
    void theNameBeforeTheEndingTellsJson() throws IOException {
        Files.write(here.path("in.jsonl.zst"), frame("v\n1\n"));
        Files.write(here.path("in.csv.zst"), frame("v\n1\n"));
        here.run("@in.jsonl.zst" + SUM).failsWith(1, "JSON");
        assertThat(here.run("@in.csv.zst" + SUM).rows()).containsExactly("1");
    }

    @Test
    void everyOutputGoesByItsNameAlsoWithoutRows() throws IOException {
        Files.writeString(here.path("in.csv"), "t,k,v\n");
        Outcome outcome = here.run(
                STREAMING + " --output @o.jsonl.ZST --late-output @l.zstd --bad-rows @b.csv.zst --report @r.html.zst");
        assertThat(outcome.err()).doesNotContain("will hold");
        assertThat(here.path("o.jsonl.ZST")).isNotEmptyFile();
        assertThat(unpacked("o.jsonl.ZST")).isEmpty();
        assertThat(unpacked("l.zstd")).isEqualTo("t,k,v\n");
        assertThat(unpacked("b.csv.zst")).isEqualTo("source,place,reason,row\n");
        assertThat(unpacked("r.html.zst")).contains("</html>");
        assertThat(here.run(STREAMING + " --output @x.gz.zst").err()).contains("will hold CSV in zstd");
    }

    @Test
    void aResumedRunGoesOnAfterItsLastWholeFrame() throws IOException {
        Files.writeString(here.path("in.csv"), Events.csv(3000, 20, 1).replace(",null,", ",bad,"));
        assertThat(here.run(STREAMING + " --output @out --late-output @late --bad-rows @bad")
                        .err())
                .contains("were late", "Set aside");
        String flags =
                STREAMING + " --output @out.zst --late-output @late.zst --bad-rows @bad.zst" + Workspace.CHECKPOINTS;
        for (int rows : new int[] {700, 2000}) {
            assertThat(here.run(flags, Workspace.after(rows)).status()).isEqualTo(130);
            assertThat(Files.readString(here.path("out"))).startsWith(unpacked("out.zst"));
            // The start of a frame, as a kill leaves it.
            Files.write(here.path("out.zst"), Arrays.copyOf(frame("x"), 6), StandardOpenOption.APPEND);
        }
        assertThat(here.run(flags).status()).isZero();
        for (String name : List.of("out", "late", "bad")) {
            assertThat(unpacked(name + ".zst")).isEqualTo(Files.readString(here.path(name)));
        }
    }
}
