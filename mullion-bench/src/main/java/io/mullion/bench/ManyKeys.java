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
 * the peak resident size of the process. Arguments: the engine, the name, the number of keys, and a folder.
 *
 * <p>In {@code keys} they are serial numbers of one length, as text, so RocksDB meets them in its own order. In {@code
 * keys-scattered} they are hashes. Flink runs only those.
 */
final class ManyKeys {
    private ManyKeys() {}

    /** The seconds that it took to fill the window, and to fire it. */
    private record Times(double fill, double fire) {
        static Times since(long start, long filled) {
            return new Times((filled - start) / 1e9, (System.nanoTime() - filled) / 1e9);
        }
    }

    public static void main(String[] args) throws Exception {
        KeySelector<Long, Object> keyOf =
                args[1].equals("keys") ? number -> Long.toString(1_000_000_000L + number) : Checksum::mix;
        int keys = Integer.parseInt(args[2]);
        Path folder = Path.of(args[3]);
        Checksum expected = new Checksum();
        for (long number = 1; number <= keys; number++) {
            expected.add(keyOf.getKey(number), 0, Workload.TUMBLE.size, number);
        }
        Checksum actual = new Checksum();
        Times times = args[0].equals("flink") ? flink(keys, folder, actual) : mullion(keyOf, keys, folder, actual);
        if (!actual.toString().equals(expected.toString())) {
            throw new IllegalStateException("The keys gave " + actual + ", and not " + expected + ".");
        }
        System.out.printf(
                Locale.ROOT,
                "%s %s@rocksdb %s heap-mb=%d peak-resident-mb=%s fill-s=%.1f fire-s=%.1f keys/s=%.0f%n",
                args[0],
                args[1],
                actual,
                Runtime.getRuntime().maxMemory() >> 20,
                peakResidentMegabytes(),
                times.fill,
                times.fire,
                keys / (times.fill + times.fire));
    }

    private static Times flink(int keys, Path folder, Checksum actual) throws Exception {
        MeasuredEngine.Operator operator =
                new FlinkEngine(() -> FlinkRocksDb.withTimersOnDisk(folder)).open(Case.of(Workload.TUMBLE), actual);
        Event[] one = {new Event()};
        long start = System.nanoTime();
        for (long number = 1; number <= keys; number++) {
            one[0].key = Checksum.mix(number);
            one[0].value = number;
            operator.process(one, 0, 1);
        }
        long filled = System.nanoTime();
        operator.watermark(Long.MAX_VALUE);
        Times times = Times.since(start, filled);
        operator.finish();
        return times;
    }

    private static Times mullion(KeySelector<Long, Object> keyOf, int keys, Path folder, Checksum actual) {
        Pipeline pipeline = Pipeline.create();
        Input<Long> input = pipeline.input("numbers");
        input.keyBy(keyOf)
                .window(TumblingEventTimeWindows.of(Duration.ofMillis(Workload.TUMBLE.size)))
                .aggregate(Aggregates.sumLong(number -> number))
                .forEachFiring(firing -> actual.add(
                        firing.key(),
                        firing.window().getStart(),
                        firing.window().getEnd(),
                        firing.value()));
        try (Job job = pipeline.start(JobOptions.defaults().withStateBackend(RocksDbBackend.at(folder)))) {
            long start = System.nanoTime();
            for (long number = 1; number <= keys; number++) {
                job.push(input, number, 0);
            }
            long filled = System.nanoTime();
            long live = job.stats().liveKeys();
            job.finish();
            if (live != keys) {
                throw new IllegalStateException(live + " keys were live, and not " + keys + ".");
            }
            return Times.since(start, filled);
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
