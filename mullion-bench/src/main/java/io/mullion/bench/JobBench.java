package io.mullion.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The measurements of {@code --on flink}. */
final class JobBench {
    private static final List<String> DEFAULTS = List.of(
            "tumble",
            "slide-60",
            "session",
            "count-slide",
            "tumble-wide",
            "tumble@rocksdb",
            "slide-60@rocksdb",
            "slide-60@rocksdb/10",
            "slide-60@sql",
            "trailing",
            "slide-60+user",
            "session+user",
            "slide-60@rocksdb/10+user");

    private final boolean withPeers;
    private final Path folder;
    private final Map<String, Map<String, String>> runs = new HashMap<>();
    private final List<String> ratios = new ArrayList<>();

    private JobBench(boolean withPeers, Path folder) {
        this.withPeers = withPeers;
        this.folder = folder;
    }

    /** Returns the exit code. */
    static int run(List<String> names, boolean withPeers) throws Exception {
        for (String name : names) {
            if (JobCase.named(name).isEmpty()) {
                System.err.println("There is no workload " + name + ".\n"
                        + "Usage: scripts/bench --on flink [--only mullion] [WORKLOAD...]\n"
                        + "Workloads: " + JobCase.all());
                return 2;
            }
        }
        try (Scratch scratch = new Scratch()) {
            JobBench bench = new JobBench(withPeers, scratch.folder);
            return Bench.runEach(names.isEmpty() ? DEFAULTS : names, bench::run, bench.ratios);
        }
    }

    private void run(String name) throws Exception {
        JobCase of = JobCase.named(name).orElseThrow();
        Map<String, String> ours = throughput("mullion", of.of(true));
        if (of.hasBareTwin()) {
            ratios.add("share " + of + " " + ours.get("share") + " of the job without a window");
        }
        if (withPeers) {
            ratios.add(String.format(
                    Locale.ROOT,
                    "ratio %s %.1f",
                    of,
                    Bench.ratio("events/s", ours, throughput("flink", of.of(false)))));
        }
    }

    private Map<String, String> throughput(String engine, JobCase of) throws Exception {
        Map<String, String> fields = runs.get(engine + of);
        if (fields == null) {
            fields = Fork.measureWith(Fork.STEADY, Fork.withFlinksRocksDb(), JobThroughput.class, engine, of, folder);
            runs.put(engine + of, fields);
        }
        return fields;
    }
}
