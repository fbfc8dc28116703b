package io.mullion.bench;

import io.mullion.rocksdb.RocksDbBackend;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Times one engine on one workload with its state in RocksDB, and prints the median pass. RocksDB works in background
 * threads too, so the time is the wall clock's, with the whole process's CPU time beside it. Each pass must give the
 * results of Mullion's heap host. Arguments: the setup, the workload, and a folder.
 */
final class DiskThroughput {
    enum Setup {
        /** Mullion with its default cache. */
        CACHED("mullion", "@rocksdb"),
        /** Mullion with a cache of a tenth of the heap that the state takes when all of it is cached. */
        TENTH_CACHED("mullion", "@rocksdb/10"),
        FLINK("flink", "@rocksdb");

        final String engine;
        final String suffix;

        Setup(String engine, String suffix) {
            this.engine = engine;
            this.suffix = suffix;
        }
    }

    /** The compiler needs longer than on the heap, since each event passes through codecs. */
    private static final long WARM_UP_NANOS = 4 * Throughput.WARM_UP_NANOS;

    private record Pass(long wallNanos, long cpuNanos, String outcome) {}

    private DiskThroughput() {}

    public static void main(String[] args) throws Exception {
        Setup setup = Setup.valueOf(args[0]);
        Case timed = Case.named(args[1]).orElseThrow();
        Path folder = Path.of(args[2]);
        PassLength length = lengthOf(setup, timed.workload());
        EventFeed feed = new EventFeed(timed, length.events());
        String expected = pass(new MullionEngine(), timed, feed, length).outcome;
        long cacheBytes = setup == Setup.TENTH_CACHED ? stateBytes(timed, feed, length, folder) / 10 : 0;
        MeasuredEngine engine = switch (setup) {
            case CACHED -> MullionEngine.on(RocksDbBackend.at(folder));
            case TENTH_CACHED -> MullionEngine.on(RocksDbBackend.at(folder, cacheBytes));
            case FLINK -> new FlinkEngine(() -> FlinkRocksDb.at(folder, timed.workload()));
        };
        System.gc();
        Throughput.warmUp(engine, timed, feed, WARM_UP_NANOS);
        List<Pass> passes = Throughput.repeat(() -> pass(engine, timed, feed, length));
        for (Pass pass : passes) {
            if (!pass.outcome.equals(expected)) {
                throw new IllegalStateException("A pass gave " + pass.outcome + ", but the heap " + expected + ".");
            }
        }
        passes.sort(Comparator.comparingLong(Pass::wallNanos));
        double events = length.events() - length.lead();
        System.out.printf(
                Locale.ROOT,
                "%s %s%s events/s=%.0f %s events/cpu-s=%.0f fastest=%.0f timed=%.0f%s%n",
                setup.engine,
                timed,
                setup.suffix,
                events * 1e9 / passes.get(passes.size() / 2).wallNanos,
                expected,
                events
                        * passes.size()
                        * 1e9
                        / (double) passes.stream().mapToLong(Pass::cpuNanos).sum(),
                events * 1e9 / passes.get(0).wallNanos,
                events,
                cacheBytes == 0 ? "" : " cache-bytes=" + cacheBytes);
    }

    private static PassLength lengthOf(Setup setup, Workload workload) {
        return switch (setup) {
            case CACHED -> PassLength.whole(workload);
            case TENTH_CACHED -> PassLength.missingTheCache(workload);
            case FLINK -> PassLength.onDisk(workload);
        };
    }

    private static long stateBytes(Case of, EventFeed feed, PassLength length, Path folder) throws Exception {
        MeasuredEngine engine = MullionEngine.on(RocksDbBackend.at(folder, Long.MAX_VALUE));
        // This loads classes, whose objects are no part of the state.
        pass(engine, of, feed, length);
        MeasuredEngine.Operator operator = engine.open(of, new Checksum());
        long before = JvmMeters.liveBytes();
        feed.play(operator, 0, length.events());
        long bytes = JvmMeters.liveBytes() - before;
        operator.finish();
        return bytes;
    }

    private static Pass pass(MeasuredEngine engine, Case of, EventFeed feed, PassLength length) throws Exception {
        Checksum out = new Checksum();
        MeasuredEngine.Operator operator = engine.open(of, out);
        feed.play(operator, 0, length.lead());
        long cpu = JvmMeters.processCpuNanos();
        long wall = System.nanoTime();
        feed.play(operator, length.lead(), length.events());
        wall = System.nanoTime() - wall;
        cpu = JvmMeters.processCpuNanos() - cpu;
        operator.finish();
        return new Pass(wall, cpu, out.toString());
    }
}
