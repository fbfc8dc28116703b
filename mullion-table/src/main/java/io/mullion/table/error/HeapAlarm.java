package io.mullion.table.error;

/**
 * Signals that the heap is nearly full. Like the heap, the alarm belongs to the whole process. A run checks it in each
 * of its long loops: for a batch of rows, for a result, and for a value that it stores or restores.
 */
public final class HeapAlarm {
    private static volatile boolean raised;

    private HeapAlarm() {}

    public static void set(boolean value) {
        raised = value;
    }

    /** Fails as an allocation does in a heap that is quite full, so that the run ends in the same way. */
    public static void check() {
        if (raised) {
            throw new OutOfMemoryError("Garbage collection takes nearly all of the time");
        }
    }
}
