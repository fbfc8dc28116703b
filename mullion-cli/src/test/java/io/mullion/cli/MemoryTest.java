package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A heap that is too small gives a message, and the flag that it names lets the run finish in that heap. */
@Tag("slow")
@Timeout(600)
class MemoryTest {
    private static final String FLAGS = "@in.csv --time t --key k --agg count --agg last:v --output @out --window ";

    private Workspace here;

    @BeforeEach
    void enter(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    private void write(int rows, IntFunction<String> keyAndValue) throws IOException {
        try (var out = Files.newBufferedWriter(here.path("in.csv"))) {
            out.write("t,k,v\n");
            for (int i = 0; i < rows; i++) {
                out.write(1_700_000_000 + i + "," + keyAndValue.apply(i) + "\n");
            }
        }
    }

    private Outcome inSmallHeap(String flags) throws Exception {
        try (var command = new Command(here, List.of(), "-Xmx24m", flags)) {
            return command.outcome();
        }
    }

    private void isCuredBy(String window, String flag, String value) throws Exception {
        var unbroken = here.unbroken(FLAGS + window.replaceAll("--checkpoint.*", ""));
        Outcome failed = inSmallHeap(FLAGS + window);
        failed.failsWith(1, "Out of memory", "Add " + flag, "MULLION_OPTS");
        here.assertEndedAs(unbroken, inSmallHeap(FLAGS + window + " " + flag + " " + value));
    }

    @Test
    void aMillionKeysThatAreSeenOnceFitIfTheyExpire() throws Exception {
        write(1_000_000, i -> "k" + i + ",1");
        String flags = FLAGS + "count:5 --out-of-order 0s";
        inSmallHeap(flags).failsWith(1, "Out of memory");
        assertThat(inSmallHeap(flags + " --expire 1m --flush").err())
                .startsWith("1,000,000 rows read, 1,000,000 results");
    }

    @Test
    void manyKeys() throws Exception {
        write(120_000, i -> "key" + i + ",1");
        isCuredBy("tumbling:365d", "--state-dir", "@state");
    }

    @Test
    void manyKeysGoOnFromTheirCheckpoint() throws Exception {
        write(120_000, i -> "key" + i + ",1");
        isCuredBy("global --checkpoint-dir @ck --checkpoint-every 10ms", "--state-dir", "@state");
    }

    @Test
    void largeBuffers() throws Exception {
        write(100_000, i -> i % 50 + "," + "x".repeat(200) + i);
        isCuredBy("tumbling:365d --out-of-order 0s --evict count:5000", "--state-dir", "@state");
    }

    @Test
    void manyOpenWindows() throws Exception {
        write(250_000, i -> "a," + i);
        isCuredBy("tumbling:1s", "--out-of-order", "0s");
    }

    @Test
    void aRowThatFillsTheHeapOnTheInputThread() throws Exception {
        // Within the limit on a row's length, which would otherwise race the heap, and two bytes for each character.
        Files.writeString(here.path("in.csv"), "{\"t\":1700000000,\"k\":\"" + "Ж".repeat(3_900_000) + "\"}\n");
        inSmallHeap(FLAGS + "tumbling:1s").failsWith(1, "Out of memory", "a row", "MULLION_OPTS");
        assertThat(here.path("out")).doesNotExist();
    }
}
