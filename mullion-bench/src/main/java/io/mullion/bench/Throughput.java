package io.mullion.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/** Times one engine on one case, and prints the median pass. Arguments: the engine and the case. */
final class Throughput {
    static final long WARM_UP_NANOS = 2_000_000_000L;
    private static final long MEASURE_NANOS = 2_000_000_000L;
    private static final int MIN_PASSES = 3;

    record Pass(long cpuNanos, long gcNanos, long allocated, String outcome) {}

    private Throughput() {}

    public static void main(String[] args) throws Exception {
        MeasuredEngine engine = MeasuredEngine.named(args[0]);
        Case timed = Case.named(args[1]).orElseThrow();
        if (timed.variant() == Case.Variant.MIXED) {
            for (Case other : Case.all()) {
                if (other.variant() != Case.Variant.MIXED) {
                    warmUp(
                            engine,
                            other,
                            new EventFeed(other, Math.min(other.shortForm().events(), 300_000)),
                            WARM_UP_NANOS / 8);
                }
            }
        }
        EventFeed feed = new EventFeed(timed, timed.events());
        System.gc();
        warmUp(engine, timed, feed, WARM_UP_NANOS);
        List<Pass> passes = repeat(() -> pass(engine, timed, feed));
        if (passes.stream().map(Pass::outcome).distinct().count() != 1) {
            throw new IllegalStateException("The passes gave different results.");
        }
        passes.sort(Comparator.comparingLong(Pass::cpuNanos));
        Pass median = passes.get(passes.size() / 2);
        double events = timed.events() - timed.lead();
        System.out.printf(
                Locale.ROOT,
                "%s %s events/s=%.0f %s with-gc=%.0f bytes/event=%.1f fastest=%.0f%n",
                args[0],
                timed,
                events * 1e9 / median.cpuNanos,
                median.outcome,
                events * 1e9 / (median.cpuNanos + median.gcNanos),
                median.allocated / events,
                events * 1e9 / passes.get(0).cpuNanos);
    }

    /** Runs enough passes to take a median of. */
    static <P> List<P> repeat(Callable<P> pass) throws Exception {
        List<P> passes = new ArrayList<>();
        long start = System.nanoTime();
        while (passes.size() < MIN_PASSES || System.nanoTime() - start < MEASURE_NANOS) {
            passes.add(pass.call());
        }
        return passes;
    }

    static void warmUp(MeasuredEngine engine, Case of, EventFeed feed, long nanos) throws Exception {
        long start = System.nanoTime();
        while (System.nanoTime() - start < nanos) {
            MeasuredEngine.Operator operator = engine.open(of, new Checksum());
            for (int at = 0; at < feed.events.length && System.nanoTime() - start < nanos; at += EventFeed.BATCH) {
                feed.play(operator, at, at + EventFeed.BATCH);
            }
            operator.finish();
        }
    }

    static Pass pass(MeasuredEngine engine, Case of, EventFeed feed) throws Exception {
        Checksum out = new Checksum();
        return pass(engine.open(of, out), out, feed, new PassLength(of.lead(), of.events()));
    }

    static Pass pass(MeasuredEngine.Operator operator, Checksum out, EventFeed feed, PassLength length)
            throws Exception {
        feed.play(operator, 0, length.lead());
        long gc = JvmMeters.gcNanos();
        long allocated = JvmMeters.allocatedBytes();
        long cpu = JvmMeters.cpuNanos();
        feed.play(operator, length.lead(), length.events());
        cpu = JvmMeters.cpuNanos() - cpu;
        allocated = JvmMeters.allocatedBytes() - allocated;
        gc = JvmMeters.gcNanos() - gc;
        operator.finish();
        return new Pass(cpu, gc, allocated, out.toString());
    }
}
