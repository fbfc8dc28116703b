package io.mullion.table.error;

/**
 * Says that the heap is as good as full. Like the heap, it belongs to the whole process. A run looks at it in each of its
 * long loops: for a batch of rows, for a result, and for a value that it stores or restores.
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
