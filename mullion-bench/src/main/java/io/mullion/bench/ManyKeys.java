package io.mullion.bench;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.functions.KeySelector;
import io.mullion.rocksdb.RocksDbBackend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * Fills one tumbling window with so many keys, and fires them all at one watermark. It checks the results, and prints
 * the peak resident size of the process. Arguments: the name, the number of keys, and a folder.
 *
 * <p>In {@code keys} they are serial numbers of one length, as text, so RocksDB meets them in its own order. In {@code
 * keys-scattered} they are hashes, and each costs a random read.
 */
final class ManyKeys {
    private ManyKeys() {}

    public static void main(String[] args) throws Exception {
        KeySelector<Long, Object> keyOf =
                args[0].equals("keys") ? number -> Long.toString(1_000_000_000L + number) : Checksum::mix;
        int keys = Integer.parseInt(args[1]);
        Workload tumble = Workload.TUMBLE;
        Checksum expected = new Checksum();
        Checksum actual = new Checksum();
        Pipeline pipeline = Pipeline.create();
        Input<Long> input = pipeline.input("numbers");
        input.keyBy(keyOf)
                .window(TumblingEventTimeWindows.of(Duration.ofMillis(tumble.size)))
                .aggregate(Aggregates.sumLong(number -> number))
                .forEachFiring(firing -> actual.add(
                        firing.key(),
                        firing.window().getStart(),
                        firing.window().getEnd(),
                        firing.value()));
        try (Job job = pipeline.start(JobOptions.defaults().withStateBackend(RocksDbBackend.at(Path.of(args[2]))))) {
            long start = System.nanoTime();
            for (long number = 1; number <= keys; number++) {
                job.push(input, number, 0);
                expected.add(keyOf.getKey(number), 0, tumble.size, number);
            }
            long filled = System.nanoTime();
            long live = job.stats().liveKeys();
            job.finish();
            if (live != keys || !actual.toString().equals(expected.toString())) {
                throw new IllegalStateException(live + " live keys gave " + actual + ", and not " + expected + ".");
            }
            System.out.printf(
                    Locale.ROOT,
                    "mullion %s@rocksdb live-keys=%d %s heap-mb=%d peak-resident-mb=%s fill-s=%.1f fire-s=%.1f%n",
                    args[0],
                    live,
                    actual,
                    Runtime.getRuntime().maxMemory() >> 20,
                    peakResidentMegabytes(),
                    (filled - start) / 1e9,
                    (System.nanoTime() - filled) / 1e9);
        }
    }

    /** Only Linux tells. */
    private static String peakResidentMegabytes() throws IOException {
        Path status = Path.of("/proc/self/status");
        for (String line : Files.exists(status) ? Files.readAllLines(status) : List.<String>of()) {
            if (line.startsWith("VmHWM:")) {
                return String.valueOf(Long.parseLong(line.replaceAll("\\D", "")) >> 10);
            }
        }
        return "unknown";
    }
}
