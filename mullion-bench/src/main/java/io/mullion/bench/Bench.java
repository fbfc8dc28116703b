package io.mullion.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the measurements that its arguments name, checks their results, and prints their ratios. */
public final class Bench {
    private static final List<String> OTHERS = Stream.concat(
                    Stream.of(
                            "variants",
                            "slide-early",
                            "memory",
                            "latency",
                            "checkpoint",
                            "growth",
                            "startup",
                            "file-expressions",
                            "trailing",
                            "trailing-latency"),
                    Stream.of(FileJob.values()).map(FileJob::toString))
            .toList();

    private final boolean withPeers;
    private final CommandBench processes;
    private final Map<String, Map<String, String>> runs = new HashMap<>();
    private final List<String> ratios = new ArrayList<>();

    private Bench(boolean withPeers, CommandBench processes) {
        this.processes = processes;
        this.withPeers = withPeers;
    }

    /** Exits with 1 on a wrong result, and with 2 on bad usage. */
    public static void main(String[] args) throws Exception {
        List<String> names = new ArrayList<>(List.of(args));
        boolean withPeers = !takeOption(names, "--only", "mullion");
        if (takeOption(names, "--on", "rocksdb")) {
            System.exit(DiskBench.run(names, withPeers));
        }
        if (takeOption(names, "--on", "flink")) {
            System.exit(FlinkJobBench.run(names, withPeers));
        }
        List<String> workloads =
                Arrays.stream(Workload.values()).map(Workload::toString).toList();
        if (names.isEmpty() || names.equals(List.of("all"))) {
            List<String> more = names.isEmpty() ? List.of() : OTHERS;
            names = new ArrayList<>(workloads);
            names.addAll(more);
        }
        for (String name : names) {
            if (!OTHERS.contains(name) && Case.named(name).filter(Case::hasPeer).isEmpty()) {
                System.err.println("There is no workload " + name + ".\n"
                        + "Usage: scripts/bench [--on rocksdb|flink] [--only mullion] [all | NAME...]\n"
                        + "Workloads: " + Case.all() + "\nOther measurements: " + OTHERS);
                System.exit(2);
            }
        }
        int status;
        try (var processes = new CommandBench(withPeers)) {
            Bench bench = new Bench(withPeers, processes);
            status = runEach(names, bench::run, bench.ratios);
        }
        System.exit(status);
    }

    interface Measurement {
        void run(String name) throws Exception;
    }

    /** Prints the ratios that the measurements have gathered, or else the first wrong result. Returns the exit code. */
    static int runEach(List<String> names, Measurement measurement, List<String> ratios) throws Exception {
        try {
            for (String name : names) {
                measurement.run(name);
            }
        } catch (IllegalStateException e) {
            System.err.println(e.getMessage());
            return 1;
        }
        ratios.forEach(System.out::println);
        return 0;
    }

    private static boolean takeOption(List<String> args, String name, String value) {
        int at = Collections.indexOfSubList(args, List.of(name, value));
        if (at >= 0) {
            args.subList(at, at + 2).clear();
        }
        return at >= 0;
    }

    private void run(String name) throws Exception {
        switch (name) {
            case "variants" -> {
                for (Case variant : Case.all()) {
                    if (variant.variant() != Case.Variant.PLAIN) {
                        compare(variant);
                    }
                }
            }
            case "slide-early" -> compareTriggers();
            case "memory" -> {
                both(Memory.class, Case.of(Workload.TUMBLE_WIDE));
                both(Memory.class, Case.of(Workload.SLIDE_60));
            }
            case "latency" -> both(Latency.class, new Case(Workload.SLIDE_1440, false, Case.Variant.SINGLE));
            case "checkpoint" -> CheckpointPauses.compare();
            case "growth" -> {
                for (String shape : Growth.SHAPES) {
                    Fork.measure(Growth.class, shape);
                }
            }
            case "trailing" -> TrailingBench.compareFullness();
            case "trailing-latency" -> Fork.measure(TrailingBench.class, "latency");
            case "startup" -> processes.startUp();
            case "file-expressions" -> processes.expressions();
            default -> {
                Optional<FileJob> job = FileJob.named(name);
                if (job.isPresent()) {
                    processes.fileJob(job.get());
                } else {
                    compare(Case.named(name).orElseThrow());
                }
            }
        }
    }

    private void both(Class<?> measurement, Case of) throws Exception {
        Fork.measure(measurement, "mullion", of);
        if (withPeers) {
            Fork.measure(measurement, "flink", of.forFlink());
        }
    }

    private void compare(Case of) throws Exception {
        Map<String, String> ours = throughput("mullion", of);
        if (!of.isShort() && of.variant() != Case.Variant.STRINGS) {
            requireEqual(of, outcome(ours), of.workload().outcome);
        }
        if (withPeers) {
            Map<String, String> theirs = throughput("flink", of.forFlink());
            Case same = of.shortForm();
            String ourOutcome = same.equals(of)
                    ? outcome(ours)
                    : Throughput.pass(new MullionEngine(), same, new EventFeed(same, same.events()))
                            .outcome();
            requireEqual(same, ourOutcome, outcome(theirs));
            ratios.add(String.format(
                    Locale.ROOT,
                    "ratio %s %.1f (with gc %.1f)",
                    of,
                    ratio("events/s", ours, theirs),
                    ratio("with-gc", ours, theirs)));
        }
    }

    /** Holds {@code WindowEndTrigger} against the default trigger for speed, and the general algorithm for results. */
    private void compareTriggers() throws Exception {
        Map<String, String> usual = throughput("mullion", Case.of(Workload.SLIDE_60));
        List<Case> cases = List.of(Case.SLIDE_END, Case.SLIDE_EARLY);
        for (Case of : cases) {
            Map<String, String> ours = throughput("mullion", of);
            ratios.add(String.format(
                    Locale.ROOT,
                    "ratio %s to the default trigger %.2f (with gc %.2f)",
                    of,
                    ratio("events/s", ours, usual),
                    ratio("with-gc", ours, usual)));
        }
        // The checks are slow, and come last so that the timed runs lie close together.
        for (Case of : cases) {
            String ours = outcome(throughput("mullion", of));
            String general = outcome(Fork.measure(GeneralOutcome.class, of));
            if (!ours.equals(general)) {
                throw new IllegalStateException(
                        "On " + of + " Mullion gives " + ours + ", but its general algorithm " + general + ".");
            }
        }
    }

    private Map<String, String> throughput(String engine, Case of) throws Exception {
        Map<String, String> fields = runs.get(engine + of);
        if (fields == null) {
            fields = Fork.measure(Throughput.class, engine, of);
            runs.put(engine + of, fields);
        }
        return fields;
    }

    private static String outcome(Map<String, String> fields) {
        return "results=" + fields.get("results") + " checksum=" + fields.get("checksum");
    }

    private static void requireEqual(Case of, String ours, String flinks) {
        if (!ours.equals(flinks)) {
            throw new IllegalStateException("On " + of + " Mullion gives " + ours + ", but Flink " + flinks + ".");
        }
    }

    static double ratio(String field, Map<String, String> ours, Map<String, String> theirs) {
        return Double.parseDouble(Objects.requireNonNull(ours.get(field)))
                / Double.parseDouble(Objects.requireNonNull(theirs.get(field)));
    }
}
