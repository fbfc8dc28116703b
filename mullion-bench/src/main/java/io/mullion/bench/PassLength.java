package io.mullion.bench;

/**
 * The number of events in a pass. The first {@code lead} of them fill the state and are not timed. A shortened pass
 * still covers whole slides.
 */
record PassLength(int lead, int events) {
    static PassLength whole(Workload workload) {
        return new PassLength(workload.lead, workload.events);
    }

    /** For Flink's own windows on the heap. */
    static PassLength brief(Workload workload) {
        return new PassLength(workload.shortLead(), workload.shortEvents());
    }

    /** For Mullion, where most events go to RocksDB. */
    static PassLength missingTheCache(Workload workload) {
        return switch (workload) {
            case TUMBLE, BUFFER -> new PassLength(200_000, 1_200_000);
            case SLIDE_60, SLIDE_OPAQUE -> new PassLength(630_000, 830_000);
            default -> whole(workload);
        };
    }

    /** For Flink's own windows on RocksDB. */
    static PassLength onDisk(Workload workload) {
        return switch (workload) {
            case TUMBLE, BUFFER -> missingTheCache(workload);
            case SLIDE_60, SLIDE_OPAQUE -> new PassLength(30_000, 60_000);
            default -> brief(workload);
        };
    }
}
