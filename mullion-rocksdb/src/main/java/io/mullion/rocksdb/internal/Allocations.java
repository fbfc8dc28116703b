package io.mullion.rocksdb.internal;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/** Tells how much the calling thread has allocated, where the JVM can. */
final class Allocations {
    /** Looking it up allocates, so that is done once. */
    private static final @Nullable ThreadMXBean THREADS = find();

    private Allocations() {}

    private static @Nullable ThreadMXBean find() {
        try {
            return ModuleLayer.boot().findModule("jdk.management").isPresent()
                            && ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads
                            && threads.isThreadAllocatedMemorySupported()
                    ? threads
                    : null;
        } catch (LinkageError e) {
            // The JDK's management classes fail to initialize if the locale cannot spell the working folder.
            return null;
        }
    }

    /** Returns the bytes so far, or else a number that never changes. */
    static long soFar() {
        return THREADS == null ? 0 : THREADS.getCurrentThreadAllocatedBytes();
    }
}
