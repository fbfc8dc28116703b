package io.mullion;

import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** The metrics of one job. It does not lead to the job, so an ended live job's state is garbage. */
final class JobMetrics {
    private static final double MILLIS = 1e3;
    private static final double NANOS = 1e9;

    private record Taken(long count, long endNanos, long nanos) {}

    /**
     * What the metrics show beside the {@link JobStats}, which can gain no component.
     *
     * @param watermark the least of those of the definitions
     */
    record Readings(long watermark, long partlyLate, long partlyLateBy, long bad) {}

    private volatile Taken taken = new Taken(0, 0, 0);

    /** Notes a checkpoint that began at this {@code System.nanoTime} and is now on disk. */
    void checkpointed(long began) {
        long now = System.nanoTime();
        Taken before = taken;
        taken = new Taken(before.count + 1, now, now - began);
    }

    List<Metric> over(Supplier<JobStats> stats, Supplier<Readings> readings, LongSupplier wallClock) {
        return List.of(
                counter("elements.in", "Elements pushed.", () -> stats.get().elements()),
                counter(
                        "results.out",
                        "Results that windows emitted.",
                        () -> stats.get().results()),
                counter(
                        "elements.late",
                        "Elements that came after all their windows had expired.",
                        () -> stats.get().lateElements()),
                counter(
                        "elements.partly.late",
                        "Elements that came after some of their windows had expired, but not all.",
                        () -> readings.get().partlyLate),
                gauge(
                        "elements.partly.late.by.seconds",
                        "How much more lateness, or delay of the watermark, would have put all of those into all their windows.",
                        () -> readings.get().partlyLateBy / MILLIS),
                counter(
                        "elements.unassigned",
                        "Elements that lay between windows.",
                        () -> stats.get().unassignedElements()),
                counter(
                        "elements.unfinished",
                        "Elements whose window ended without firing for them.",
                        () -> stats.get().unfinishedElements()),
                counter(
                        "elements.bad",
                        "Elements set aside, for want of a decoding, a timestamp or a key.",
                        () -> readings.get().bad),
                gauge("keys.live", "Keys that have state.", () ->
                        (double) stats.get().liveKeys()),
                gauge("watermark.seconds", "The watermark, since 1970.", () -> seconds(readings.get().watermark)),
                gauge(
                        "watermark.lag.seconds",
                        "How far the watermark is behind the wall clock.",
                        () -> seconds(wallClock.getAsLong()) - seconds(readings.get().watermark)),
                counter("checkpoints", "Checkpoints taken since the start.", () -> taken.count),
                gauge(
                        "checkpoint.age.seconds",
                        "The time since the last of them was on disk.",
                        () -> ofLast(last -> System.nanoTime() - last.endNanos)),
                gauge("checkpoint.duration.seconds", "How long it took.", () -> ofLast(Taken::nanos)));
    }

    private double ofLast(ToLongFunction<Taken> nanos) {
        Taken last = taken;
        return last.count == 0 ? Double.NaN : nanos.applyAsLong(last) / NANOS;
    }

    private static double seconds(long time) {
        return time == Long.MIN_VALUE || time == Long.MAX_VALUE ? Double.NaN : time / MILLIS;
    }

    private static Metric counter(String name, String description, LongSupplier value) {
        return new Metric("mullion." + name, description, true, () -> (double) value.getAsLong());
    }

    private static Metric gauge(String name, String description, DoubleSupplier value) {
        return new Metric("mullion." + name, description, false, value);
    }
}
