package io.mullion.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The measurements of {@code --on flink}. */
final class FlinkJobBench {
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

    private FlinkJobBench(boolean withPeers, Path folder) {
        this.withPeers = withPeers;
        this.folder = folder;
    }

    /** Returns the exit code. */
    static int run(List<String> names, boolean withPeers) throws Exception {
        for (String name : names) {
            if (FlinkJobCase.named(name).isEmpty()) {
                System.err.println("There is no workload " + name + ".\n"
                        + "Usage: scripts/bench --on flink [--only mullion] [WORKLOAD...]\n"
                        + "Workloads: " + FlinkJobCase.all());
                return 2;
            }
        }
        try (BenchFolder temporary = new BenchFolder()) {
            FlinkJobBench bench = new FlinkJobBench(withPeers, temporary.folder);
            return Bench.runEach(names.isEmpty() ? DEFAULTS : names, bench::run, bench.ratios);
        }
    }

    private void run(String name) throws Exception {
        FlinkJobCase of = FlinkJobCase.named(name).orElseThrow();
        Map<String, String> ours = throughput("mullion", of.of(true));
        if (of.hasBaseline()) {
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

    private Map<String, String> throughput(String engine, FlinkJobCase of) throws Exception {
        Map<String, String> fields = runs.get(engine + of);
        if (fields == null) {
            fields = Fork.measureWith(
                    Fork.STEADY, Fork.withFlinksRocksDb(), FlinkJobThroughput.class, engine, of, folder);
            runs.put(engine + of, fields);
        }
        return fields;
    }
}
