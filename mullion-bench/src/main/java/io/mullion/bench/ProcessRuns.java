package io.mullion.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** The runs of one program. The first is not counted: it builds, and fills caches. */
final class ProcessRuns {
    static final int RUNS = 11;

    private final List<Double> seconds = new ArrayList<>();
    private final Path log;
    private long peakKilobytes;

    ProcessRuns(Path log) {
        this.log = log;
    }

    void toExit(List<String> command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process =
                new ProcessBuilder(command).redirectError(log.toFile()).start();
        while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
            peakKilobytes = seconds.isEmpty() ? 0 : Math.max(peakKilobytes, peakOf(process));
        }
        seconds.add((System.nanoTime() - start) / 1e9);
        requireSuccess(process, command);
    }

    /** Linux keeps a process's peak resident size, until the process ends. Elsewhere this gives 0. */
    private long peakOf(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }

    void toLine(List<String> command, String result) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process =
                new ProcessBuilder(command).redirectError(log.toFile()).start();
        try (var out = new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))) {
            boolean seen = out.lines().anyMatch(line -> line.matches(result));
            seconds.add((System.nanoTime() - start) / 1e9);
            requireSuccess(process, command);
            if (!seen) {
                throw new IllegalStateException(command.get(0) + " printed no result.");
            }
        }
    }

    private void requireSuccess(Process process, List<String> command) throws IOException, InterruptedException {
        if (process.waitFor() != 0) {
            throw new IllegalStateException(command.get(0) + " failed:\n" + Files.readString(log));
        }
    }

    double median() {
        return seconds.stream().skip(1).sorted().toList().get(RUNS / 2);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "seconds=%.2f", median())
                + (peakKilobytes == 0 ? "" : " peak-megabytes=" + peakKilobytes * 1024 / 1_000_000);
    }
}
