package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * A run whose state only just fits. Real state must be sized to the last megabyte for that, so here the state is small,
 * and other objects crowd the heap. Each collection then takes long, and frees enough to go on.
 */
@Tag("slow")
@Timeout(600)
class CrowdedHeapTest {
    private static final String FLAGS = "@in.csv --time t --key k --window tumbling:1h --out-of-order 0s --agg count"
            + " --agg sum:v --output @out";
    private static final String CHECKPOINTS = Workspace.CHECKPOINTS + " --checkpoint-every 200ms";

    private final Workspace here;

    CrowdedHeapTest(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    /** The command, in a heap that has only so many megabytes left. */
    static final class CrowdedMain {
        private static final long ROOM_BYTES = Long.getLong("room") << 20;

        private CrowdedMain() {}

        @SuppressWarnings("JdkObsolete") // Many small objects are the point.
        public static void main(String[] args) {
            Runtime heap = Runtime.getRuntime();
            var crowd = new LinkedList<String>();
            while (heap.maxMemory() - heap.totalMemory() + heap.freeMemory() > ROOM_BYTES) {
                for (int i = 0; i < 10_000; i++) {
                    crowd.add("");
                }
            }
            try {
                Main.main(args);
            } finally {
                Reference.reachabilityFence(crowd);
            }
        }
    }

    private Outcome crowded(int megabytes, String flags) throws Exception {
        var words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path")));
        words.addAll(here.arguments("-XX:+UseSerialGC -Xmx400m -Xmn32m -Droom=" + megabytes + " "
                + CrowdedMain.class.getName() + " run " + flags));
        Process process = new ProcessBuilder(words).start();
        try {
            return Outcome.of(process);
        } finally {
            process.destroyForcibly();
        }
    }

    private void write(int rows) throws IOException {
        try (var out = Files.newBufferedWriter(here.path("in.csv"))) {
            out.write("t,k,v\n");
            for (int i = 0; i < rows; i++) {
                out.write(1_700_000_000 + i / 10 + ",k" + i % 10 + "," + i + "\n");
            }
        }
    }

    /** It too has a full collection each time that its room is used up, but only a few. */
    @Test
    void aShortRunFinishes() throws Exception {
        write(20_000);
        here.assertEndedAs(here.unbroken(FLAGS), crowded(28, FLAGS + CHECKPOINTS));
    }

    @Test
    void aRunThatOnlyCollectsGetsTheMessageAndKeepsItsCheckpoint() throws Exception {
        write(3_000_000);
        Workspace.Unbroken unbroken = here.unbroken(FLAGS);
        // Whether the crowded run gets as far as its first row, or a checkpoint of its own, depends on the machine.
        assertThat(here.run(FLAGS + CHECKPOINTS, Workspace.after(1000)).err()).contains("Stopped after");

        Outcome failed = crowded(9, FLAGS + CHECKPOINTS);

        new Outcome(failed.status(), failed.out(), failed.err().replaceFirst("^Resumed.*\n", ""))
                .failsWith(1, "Out of memory", "MULLION_OPTS");
        Outcome resumed = here.run(FLAGS + CHECKPOINTS);
        assertThat(resumed.err()).startsWith("Resumed after");
        here.assertEndedAs(unbroken, resumed);
    }
}
