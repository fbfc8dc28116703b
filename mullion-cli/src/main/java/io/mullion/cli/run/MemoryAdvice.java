package io.mullion.cli.run;

import io.mullion.cli.spec.RunSpec;
import io.mullion.table.error.HeapAlarm;
import org.jspecify.annotations.Nullable;

/** Works out what filled the heap, and names the flag that helps. */
final class MemoryAdvice implements AutoCloseable {
    private static final int RESERVE_BYTES = 512 * 1024;

    /** A key with a window or two takes less. If the heap has no more for each key, their number is the trouble. */
    private static final long BYTES_PER_SMALL_KEY = 2048;

    private static final String MORE = "give Java more memory, as in MULLION_OPTS=-Xmx8g.";

    private final RunSpec spec;
    private final CollectionWatchdog watchdog = new CollectionWatchdog(this::giveUp);
    private long liveKeys = -1;

    /** Room to ask the engine and to close the outputs when the heap is full. */
    @SuppressWarnings("UnusedVariable")
    private volatile byte @Nullable [] reserve = new byte[RESERVE_BYTES];

    MemoryAdvice(RunSpec spec) {
        this.spec = spec;
        // This loads the class while there is room for it.
        HeapAlarm.set(false);
        watchdog.start();
    }

    /** Freeing the reserve gives the run enough room to reach its next check of the alarm. */
    private void giveUp() {
        HeapAlarm.set(true);
        reserve = null;
    }

    /** To be called as a run ends, however it does, and before anything is closed. */
    void recordLiveKeys(RunJob job) {
        close();
        liveKeys = job.liveKeys();
    }

    /** Frees the reserve, and lets what is left of the run end undisturbed. */
    @Override
    public void close() {
        watchdog.close();
        HeapAlarm.set(false);
        reserve = null;
    }

    /** Libraries wrap the error, and so does a {@code try} whose resource throws the very same one again. */
    static boolean isOutOfMemory(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                return true;
            }
        }
        return false;
    }

    String message() {
        if (liveKeys == 0) {
            return "Out of memory with no window open: a row is too long,"
                    + " or the heap is too small. Shorten the row, or " + MORE;
        }
        if (spec.exact()) {
            return "Out of memory: with --exact, each window keeps all its different values. Leave --exact out, or "
                    + MORE;
        }
        boolean onDisk = spec.durability().stateDir() != null;
        // Without a count, the heap did not even hold the checkpoint, and only the disk lets that run go on.
        boolean manyKeys = liveKeys < 0 || liveKeys > Runtime.getRuntime().maxMemory() / BYTES_PER_SMALL_KEY;
        if (spec.holdsAllWindows() && spec.windowing().window().isTimed() && (onDisk || !manyKeys)) {
            return "Out of memory: every window stays open until the last row. Add --out-of-order DUR"
                    + (spec.durability().checkpointDir() == null ? "" : " and start with an empty --checkpoint-dir")
                    + ", so that windows close as time passes, or " + MORE;
        }
        if (spec.windowing().top() > 0
                && (!spec.windowing().lateness().isZero() || spec.windowing().processingTime())) {
            return "Out of memory: with --lateness or --processing-time, --top must keep the result"
                    + " of every key until the window closes. Leave one of these flags out, or " + MORE;
        }
        if (onDisk) {
            return "Out of memory, although the windows are on disk: all the open windows of"
                    + " one key must still fit in memory. Use fewer or smaller windows, or " + MORE;
        }
        return "Out of memory: there are too many keys, or their"
                + " windows hold too much. Add --state-dir DIR to keep them on disk, or " + MORE;
    }
}
