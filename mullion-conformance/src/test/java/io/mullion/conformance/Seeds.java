package io.mullion.conformance;

import java.util.stream.LongStream;

/** The seeds of the random tests: {@code -Dseeds=20} runs twenty times as many, and {@code -Dseed=7} only that one. */
final class Seeds {
    private Seeds() {}

    /** Picks the seeds for a host that is slow to open. A seed that was asked for is always picked. */
    static boolean isOneIn(int count, long seed) {
        return seed % count == 0 || Long.getLong("seed") != null;
    }

    static long[] upTo(int usualCount) {
        Long only = Long.getLong("seed");
        return only != null
                ? new long[] {only}
                : LongStream.range(0, usualCount * Long.getLong("seeds", 1)).toArray();
    }
}
