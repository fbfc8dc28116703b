package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.github.luben.zstd.Zstd;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real process shows: pipes that stay open or close, and a heap that ends. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class ProcessTest {
    @TempDir
    Path folder;

    private Process process;

    @AfterEach
    void stop() {
        if (process != null) {
            process.destroyForcibly();
        }
    }

    private ProcessBuilder command(String flags, Object... more) {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx32m",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(Outcome.arguments("run " + flags, more)));
        return new ProcessBuilder(command).redirectError(folder.resolve("err").toFile());
    }

    private Outcome outcome() throws IOException, InterruptedException {
        return new Outcome(process.waitFor(), "", Files.readString(folder.resolve("err")));
    }

    private Path seconds(int rows) throws IOException {
        var text = new StringBuilder("t\n");
        for (int i = 0; i < rows; i++) {
            text.append(1_700_000_000 + i).append('\n');
        }
        return Files.writeString(folder.resolve("rows.csv"), text);
    }

    @Test
    void aClosedPipeEndsTheRunQuietly() throws Exception {
        process = command("--time t --window tumbling:1s --out-of-order 0s --agg count", seconds(50_000))
                .start();
        try (BufferedReader out = process.inputReader(UTF_8)) {
            assertThat(out.readLine()).isEqualTo("window_start,window_end,count");
        }
        assertThat(outcome()).isEqualTo(new Outcome(0, "", ""));
    }

    @Test
    void aFullDiskIsAFailure() throws Exception {
        var full = new File("/dev/full");
        assumeTrue(full.exists(), "needs /dev/full");
        process = command("--window global --agg count", seconds(1))
                .redirectOutput(full)
                .start();
        outcome().failsWith(1, "Cannot write standard output");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "gzip", "zstd"})
    void aResultArrivesWhileThePipeIsStillOpen(String format) throws Exception {
        process = command("- --time t --window tumbling:1d --out-of-order 0s --agg count --format jsonl")
                .start();
        BufferedReader out = process.inputReader(UTF_8);
        try (OutputStream in = process.getOutputStream()) {
            for (int day = 1; day <= 3; day++) {
                String date = "2024-01-0" + day;
                String text =
                        format.equals("jsonl") ? "{\"t\":\"" + date + "\"}\n" : (day == 1 ? "t\n" : "") + date + "\n";
                byte[] bytes = format.equals("gzip") ? InputTest.gzip(text) : text.getBytes(UTF_8);
                in.write(format.equals("zstd") ? Zstd.compress(bytes) : bytes);
                in.flush();
                if (day > 1) {
                    assertThat(out.readLine()).endsWith("\"window_end\":\"" + date + "T00:00:00Z\",\"count\":1}");
                }
            }
        }
        assertThat(outcome().err()).contains("3 rows read, 3 results");
    }

    @Test
    void streamingAndSortingFitAHeapThatOpenWindowsDoNot() throws Exception {
        Path rows = seconds(600_000);
        String flags = "--time t --agg count --agg sum:t --output " + folder.resolve("out") + " --window ";
        process = command(flags + "tumbling:1s", rows).start();
        outcome().failsWith(1, "Out of memory", "Add --out-of-order");
        process = command(flags + "tumbling:1s --out-of-order 1m", rows).start();
        assertThat(outcome().err()).contains("600,000 rows read, 600,000 results");
        process = command(flags + "count:1000", rows).start();
        assertThat(outcome().err()).contains("600,000 rows read, 600 results");
    }
}
