package io.mullion.rocksdb.internal;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Tells how much the calling thread has allocated, where the JVM can. */
final class Allocations {
    private static final boolean COUNTED =
            ModuleLayer.boot().findModule("jdk.management").isPresent()
                    && ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads
                    && threads.isThreadAllocatedMemorySupported();

    private Allocations() {}

    /** Returns the bytes so far, or else a number that never changes. */
    static long soFar() {
        return COUNTED ? ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes() : 0;
    }
}
