package io.mullion.table.sort;

import java.nio.file.Path;

/** How much heap a sort may fill, and where the rest goes. */
public record SpillSpace(long heapBytes, Path folder) {
    private static final long MOST_HEAP_BYTES = 64L << 20;

    /** A share of this JVM's heap, and its temporary folder. */
    public static SpillSpace standard() {
        return new SpillSpace(
                Math.min(MOST_HEAP_BYTES, Runtime.getRuntime().maxMemory() / 8),
                Path.of(System.getProperty("java.io.tmpdir")));
    }
}
