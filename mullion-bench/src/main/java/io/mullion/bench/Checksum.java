package io.mullion.bench;

import java.util.Locale;

/** The number of results, and a digest of them that does not depend on their order. */
final class Checksum {
    private long count;
    private long digest;

    /** Takes a result. The global window has 0 as its start and end. */
    void add(Object key, long start, long end, long value) {
        long number = key instanceof Long whole ? whole : key.hashCode();
        count++;
        digest += mix(number + start * 0x9E3779B97F4A7C15L + end * 0xC2B2AE3D27D4EB4FL + value);
    }

    /** The finalizer of SplitMix64. */
    static long mix(long seed) {
        long z = (seed ^ (seed >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "results=%d checksum=%016x", count, digest);
    }
}
