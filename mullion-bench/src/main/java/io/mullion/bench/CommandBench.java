package io.mullion.bench;

import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times the command from the start of its process, beside DuckDB and a local Flink job. */
final class CommandBench implements AutoCloseable {
    private static final DateTimeFormatter ISO = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final BenchFolder temporary = new BenchFolder();
    private final Path folder = temporary.folder;
    private final Path log = folder.resolve("log");
    private final boolean withPeers;

    CommandBench(boolean withPeers) throws IOException {
        this.withPeers = withPeers;
    }

    /** Writes the rows, unless an earlier job has. */
    private Path input(int rows, String extension) throws IOException {
        Path input = folder.resolve("events-" + rows + "." + extension);
        if (Files.exists(input)) {
            return input;
        }
        if (extension.equals("parquet")) {
            try {
                DuckDbJob.toParquet(input(rows, "csv"), input);
            } catch (SQLException e) {
                throw new IOException(e);
            }
            return input;
        }
        List<String> regions = List.of("north", "south", "east", "west");
        EventGenerator generator = new EventGenerator(1_000, 1_000);
        boolean csv = extension.equals("csv");
        try (BufferedWriter out = Files.newBufferedWriter(input)) {
            out.write(csv ? "ts,key,value,region,seq\n" : "");
            for (int i = 0; i < rows; i++) {
                generator.next();
                String time = ISO.format(Instant.ofEpochMilli(generator.timestamp));
                BigDecimal value = BigDecimal.valueOf(generator.value, 2);
                String region = regions.get(generator.key % 4);
                out.write(
                        csv
                                ? time + ",sensor-" + generator.key + "," + value + "," + region + "," + i + "\n"
                                : "{\"ts\":\"" + time + "\",\"key\":\"sensor-" + generator.key + "\",\"value\":" + value
                                        + ",\"region\":\"" + region + "\",\"seq\":" + i + "}\n");
            }
        }
        return input;
    }

    private static List<String> command(FileJob job, Path input, String... more) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("mullion.root"), "mullion").toString(), "run", input.toString()));
        command.addAll(job.flags());
        command.addAll(List.of(more));
        return command;
    }

    /** The engines take turns. */
    void fileJob(FileJob job) throws IOException, InterruptedException {
        Path input = input(job.rows, job.extension);
        Path ours = folder.resolve("mullion.csv");
        Path theirs = folder.resolve("duckdb.csv");
        List<String> command = command(job, input, "--output", ours.toString());
        String duckDbJars = Stream.of(Fork.classPath().split(File.pathSeparator, -1))
                .filter(jar -> Path.of(jar).getFileName().toString().matches("(duckdb|mullion-bench).*"))
                .collect(Collectors.joining(File.pathSeparator));
        ProcessRuns mullion = new ProcessRuns(log);
        ProcessRuns duckDb = new ProcessRuns(log);
        for (int run = 0; run <= ProcessRuns.RUNS; run++) {
            mullion.toExit(command);
            if (withPeers) {
                duckDb.toExit(Fork.java(List.of(), duckDbJars, DuckDbJob.class, job.name(), input, theirs));
            }
        }
        String outcome = outcome(job, ours);
        System.out.println("mullion " + job + " " + mullion + SerialShare.of(command) + " " + outcome);
        if (withPeers) {
            System.out.println("duckdb " + job + " " + duckDb + " " + outcome(job, theirs));
            if (!outcome.equals(outcome(job, theirs))) {
                throw new IllegalStateException("The file job's results differ.");
            }
            System.out.printf(Locale.ROOT, "ratio %s %.2f of DuckDB's time%n", job, mullion.median() / duckDb.median());
        }
    }

    /**
     * The file job beside itself with a condition, which nearly all rows meet, and a product. That is either what the job
     * sums and averages, or a further aggregate.
     */
    void expressions() throws IOException, InterruptedException {
        Path input = input(FileJob.FILE.rows, FileJob.FILE.extension);
        Path results = folder.resolve("mullion.csv");
        List<String> plain = command(FileJob.FILE, input, "--output", results.toString());
        List<String> further = new ArrayList<>(plain);
        further.addAll(List.of("--filter", "value > 0.05", "--agg", "weighted=sum(value * seq)"));
        List<String> instead = new ArrayList<>(plain);
        instead.replaceAll(word -> word.replace(":value", ":weighted"));
        instead.addAll(List.of("--filter", "value > 0.05", "--let", "weighted=value * seq"));
        ProcessRuns without = new ProcessRuns(log);
        ProcessRuns inPlace = new ProcessRuns(log);
        ProcessRuns added = new ProcessRuns(log);
        for (int run = 0; run <= ProcessRuns.RUNS; run++) {
            without.toExit(plain);
            inPlace.toExit(instead);
            added.toExit(further);
        }
        System.out.println("mullion file " + without);
        System.out.println("mullion file-expressions " + inPlace);
        System.out.println("mullion file-expressions+aggregate " + added + " " + outcome(FileJob.FILE, results));
        System.out.printf(
                Locale.ROOT,
                "ratio file-expressions %.2f of the plain job's time, and %.2f with a further aggregate%n",
                inPlace.median() / without.median(),
                added.median() / without.median());
    }

    /** Digests each result's key, start or time, count, and exact sum or maximum. It checks any average against those. */
    private static String outcome(FileJob job, Path results) throws IOException {
        Checksum checksum = new Checksum();
        try (Stream<String> lines = Files.lines(results)) {
            lines.skip(1).forEach(line -> digest(job, line, checksum));
        }
        return checksum.toString();
    }

    private static void digest(FileJob job, String line, Checksum checksum) {
        String[] cells = line.split(",", -1);
        int first = job.isTrailing() ? 2 : 3;
        long count = Long.parseLong(cells[first]);
        BigDecimal sum = new BigDecimal(cells[first + 1]);
        if (!job.isTrailing() && Math.abs(Double.parseDouble(cells[5]) * count - sum.doubleValue()) > 1e-3) {
            throw new IllegalStateException("A wrong average: " + line);
        }
        LocalDateTime start = LocalDateTime.parse(cells[1].replace(' ', 'T').replace("Z", ""));
        checksum.add(
                cells[0],
                start.toInstant(ZoneOffset.UTC).toEpochMilli(),
                count,
                sum.movePointRight(2).longValueExact());
    }

    /** From the start of the process to its first result, for ten rows. */
    void startUp() throws IOException, InterruptedException {
        Path input = input(10, "csv");
        ProcessRuns mullion = new ProcessRuns(log);
        ProcessRuns flink = new ProcessRuns(log);
        for (int run = 0; run <= ProcessRuns.RUNS; run++) {
            mullion.toLine(command(FileJob.FILE, input), "sensor-.*");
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
        temporary.close();
    }
}
