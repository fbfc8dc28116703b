package io.mullion.cli.run;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Notices when a run does little but collect garbage in a nearly full heap. The JVM's own limit on that overhead does not
 * cover the serial collector, which goes on for as long as each collection frees a few bytes.
 *
 * <p>Cost: a thread that reads the heap's size ten times a second. Nothing is loaded until the heap is half full.
 */
final class CollectionWatchdog implements AutoCloseable {
    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final double HALF_FULL = 0.5;
    private static final double NEARLY_FULL = 0.9;

    private final CollectionOverhead overhead = new CollectionOverhead();
    private final Runnable alarm;
    private volatile boolean closed;
    private GarbageCollectorMXBean @Nullable [] collectors;

    /** @param alarm run at most once, on another thread, and never after {@link #close} */
    CollectionWatchdog(Runnable alarm) {
        this.alarm = alarm;
    }

    void start() {
        var thread = new Thread(this::watch, "mullion-memory");
        thread.setDaemon(true);
        // Only loading the collectors can fail, for lack of memory. The run is about to meet that too, and reports it.
        thread.setUncaughtExceptionHandler((dead, failure) -> {});
        thread.start();
    }

    private void watch() {
        do {
            LockSupport.parkNanos(LOOK_NANOS);
        } while (!closed && !isSpinning());
        synchronized (this) {
            if (!closed) {
                alarm.run();
            }
        }
    }

    private boolean isSpinning() {
        Runtime heap = Runtime.getRuntime();
        double used = (double) (heap.totalMemory() - heap.freeMemory()) / heap.maxMemory();
        if (collectors == null && used >= HALF_FULL) {
            // The "cycles" of ZGC and Shenandoah run beside the program, and do not hold it up.
            collectors = ManagementFactory.getGarbageCollectorMXBeans().stream()
                    .filter(collector -> !collector.getName().endsWith("Cycles"))
                    .toArray(GarbageCollectorMXBean[]::new);
        }
        if (collectors == null || used < NEARLY_FULL) {
            overhead.reset();
            return false;
        }
        long collections = 0;
        long pausedMillis = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            collections += collector.getCollectionCount();
            pausedMillis += collector.getCollectionTime();
        }
        return overhead.isExcessive(TimeUnit.NANOSECONDS.toMillis(System.nanoTime()), collections, pausedMillis);
    }

    @Override
    public synchronized void close() {
        closed = true;
    }
}
