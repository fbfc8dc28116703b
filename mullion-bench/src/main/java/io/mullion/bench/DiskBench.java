package io.mullion.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The measurements of {@code --on rocksdb}. */
final class DiskBench {
    private static final List<String> OTHERS = List.of("keys", "keys-scattered", "keys-scattered-short", "checkpoints");
    private static final List<String> DEFAULTS = List.of("tumble", "slide-60", "checkpoints", "keys");
    private static final int MANY = 20_000_000;
    private static final int FEWER = 2_000_000;

    /** The keys, and the bytes of the cache: a few keys, a million that fit, and a million of which most do not. */
    private static final int[][] CHECKPOINTED = {{1_000, 1 << 30}, {1_000_000, 1 << 30}, {1_000_000, 50 << 20}};

    private final boolean withPeers;
    private final Path folder;
    private final List<String> ratios = new ArrayList<>();

    private DiskBench(boolean withPeers, Path folder) {
        this.withPeers = withPeers;
        this.folder = folder;
    }

    /** Returns the exit code. */
    static int run(List<String> names, boolean withPeers) throws Exception {
        List<String> workloads =
                Arrays.stream(Workload.values()).map(Workload::toString).toList();
        for (String name : names) {
            if (!OTHERS.contains(name) && !workloads.contains(name)) {
                System.err.println("There is no workload " + name + ".\n"
                        + "Usage: scripts/bench --on rocksdb [--only mullion] [NAME...]\n"
                        + "Workloads: " + workloads + "\nOther measurements: " + OTHERS);
                return 2;
            }
        }
        try (BenchFolder temporary = new BenchFolder()) {
            DiskBench bench = new DiskBench(withPeers, temporary.folder);
            return Bench.runEach(names.isEmpty() ? DEFAULTS : names, bench::run, bench.ratios);
        }
    }

    private void run(String name) throws Exception {
        if (name.equals("checkpoints")) {
            for (int[] sizes : CHECKPOINTED) {
                Fork.measureWith(Fork.STEADY, Fork.withOurRocksDb(), DiskCheckpoints.class, sizes[0], sizes[1], folder);
            }
            return;
        }
        if (OTHERS.contains(name)) {
            Map<String, String> ours = manyKeys("mullion", Fork.withOurRocksDb(), name);
            if (withPeers && !name.equals("keys")) {
                double ratio = Bench.ratio("keys/s", ours, manyKeys("flink", Fork.withFlinksRocksDb(), name));
                ratios.add(String.format(Locale.ROOT, "ratio %s %.1f", name, ratio));
            }
            return;
        }
        Map<String, String> cached = throughput(DiskThroughput.Setup.CACHED, name);
        Map<String, String> tenth = throughput(DiskThroughput.Setup.TENTH_CACHED, name);
        if (withPeers) {
            Map<String, String> theirs = throughput(DiskThroughput.Setup.FLINK, name);
            compare(name + DiskThroughput.Setup.CACHED.suffix, cached, theirs);
            compare(name + DiskThroughput.Setup.TENTH_CACHED.suffix, tenth, theirs);
        }
    }

    private Map<String, String> manyKeys(String engine, String classPath, String name) throws Exception {
        int keys = name.endsWith("-short") ? FEWER : MANY;
        return Fork.measureWith(List.of("-Xmx256m"), classPath, ManyKeys.class, engine, name, keys, folder);
    }

    private Map<String, String> throughput(DiskThroughput.Setup setup, String workload) throws Exception {
        String classPath = setup == DiskThroughput.Setup.FLINK ? Fork.withFlinksRocksDb() : Fork.withOurRocksDb();
        return Fork.measureWith(Fork.STEADY, classPath, DiskThroughput.class, setup, workload, folder);
    }

    private void compare(String name, Map<String, String> ours, Map<String, String> theirs) {
        ratios.add(String.format(
                Locale.ROOT,
                "ratio %s %.1f by the wall clock (%.1f by process CPU)",
                name,
                Bench.ratio("events/s", ours, theirs),
                Bench.ratio("events/cpu-s", ours, theirs)));
    }
}
