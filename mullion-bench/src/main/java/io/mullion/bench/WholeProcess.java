package io.mullion.bench;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times the command from the start of its process, beside DuckDB and a local Flink job. */
final class WholeProcess implements AutoCloseable {
    private static final int RUNS = 11;
    private static final DateTimeFormatter ISO = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final Scratch scratch = new Scratch();
    private final Path folder = scratch.folder;
    private final Path input = folder.resolve("events.csv");
    private final boolean withPeers;

    WholeProcess(boolean withPeers) throws IOException {
        this.withPeers = withPeers;
    }

    private void writeInput(int rows) throws IOException {
        List<String> regions = List.of("north", "south", "east", "west");
        Draws draws = new Draws(1_000, 1_000);
        try (BufferedWriter out = Files.newBufferedWriter(input)) {
            out.write("ts,key,value,region,seq\n");
            for (int i = 0; i < rows; i++) {
                draws.next();
                out.write(ISO.format(Instant.ofEpochMilli(draws.timestamp)) + ",sensor-" + draws.key + ","
                        + BigDecimal.valueOf(draws.value, 2) + "," + regions.get(draws.key % 4) + "," + i + "\n");
            }
        }
    }

    private List<String> command(String... more) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("mullion.root"), "mullion").toString(), "run", input.toString()));
        command.addAll(List.of(
                "--time ts --key key --window tumbling:1m --agg count --agg sum:value --agg avg:value".split(" ", -1)));
        command.addAll(List.of(more));
        return command;
    }

    /** Count, sum and average per key and minute over five million rows. The engines take turns. */
    void fileJob() throws IOException, InterruptedException {
        writeInput(5_000_000);
        Path ours = folder.resolve("mullion.csv");
        Path theirs = folder.resolve("duckdb.csv");
        String duckDbJars = Stream.of(Fork.classPath().split(File.pathSeparator, -1))
                .filter(jar -> Path.of(jar).getFileName().toString().matches("(duckdb|mullion-bench).*"))
                .collect(Collectors.joining(File.pathSeparator));
        Runs mullion = new Runs();
        Runs duckDb = new Runs();
        for (int run = 0; run <= RUNS; run++) {
            mullion.toExit(command("--output", ours.toString()));
            if (withPeers) {
                duckDb.toExit(Fork.java(List.of(), duckDbJars, DuckDbJob.class, input, theirs));
            }
        }
        String outcome = outcome(ours);
        System.out.println("mullion file " + mullion + " " + outcome);
        if (withPeers) {
            System.out.println("duckdb file " + duckDb + " " + outcome(theirs));
            if (!outcome.equals(outcome(theirs))) {
                throw new IllegalStateException("The file job's results differ.");
            }
            System.out.printf(Locale.ROOT, "ratio file %.2f of DuckDB's time%n", mullion.median() / duckDb.median());
        }
    }

    /** Digests each result's key, minute, count and exact sum, having checked its average against those. */
    private static String outcome(Path results) throws IOException {
        Checksum checksum = new Checksum();
        for (String line : Files.readAllLines(results).stream().skip(1).toList()) {
            String[] cells = line.split(",", -1);
            long count = Long.parseLong(cells[3]);
            BigDecimal sum = new BigDecimal(cells[4]);
            if (Math.abs(Double.parseDouble(cells[5]) * count - sum.doubleValue()) > 1e-3) {
                throw new IllegalStateException("A wrong average in " + results + ": " + line);
            }
            String minute = cells[1].substring(0, 16).replace('T', ' ');
            checksum.add(
                    cells[0], minute.hashCode(), count, sum.movePointRight(2).longValueExact());
        }
        return checksum.toString();
    }

    /** From the start of the process to its first result, for ten rows. */
    void startUp() throws IOException, InterruptedException {
        writeInput(10);
        Runs mullion = new Runs();
        Runs flink = new Runs();
        for (int run = 0; run <= RUNS; run++) {
            mullion.toLine(command(), "sensor-.*");
            if (withPeers) {
                flink.toLine(Fork.java(List.of(), Fork.classPath(), FlinkLocalJob.class), "\\d+");
            }
        }
        System.out.println("mullion startup " + mullion);
        if (withPeers) {
            System.out.println("flink startup " + flink);
            System.out.printf(Locale.ROOT, "ratio startup %.1f%n", flink.median() / mullion.median());
        }
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }

    /** The runs of one program. The first is not counted: it builds, and fills caches. */
    private final class Runs {
        private final List<Double> seconds = new ArrayList<>();
        private final Path log = folder.resolve("log");
        private long peakKilobytes;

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
            try (var out =
                    new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))) {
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
}
