package io.mullion.bench;

/** How many events a pass has, and how many of them are not timed. The shorter ones still cover whole slides. */
record Span(int lead, int events) {
    static Span whole(Workload workload) {
        return new Span(workload.lead, workload.events);
    }

    /** For Flink's own windows on the heap. */
    static Span brief(Workload workload) {
        return new Span(workload.shortLead(), workload.shortEvents());
    }

    /** For Mullion, where most events go to RocksDB. */
    static Span missingTheCache(Workload workload) {
        return switch (workload) {
            case TUMBLE, BUFFER -> new Span(200_000, 1_200_000);
            case SLIDE_60, SLIDE_OPAQUE -> new Span(630_000, 830_000);
            default -> whole(workload);
        };
    }

    /** For Flink's own windows on RocksDB. */
    static Span onDisk(Workload workload) {
        return switch (workload) {
            case TUMBLE, BUFFER -> missingTheCache(workload);
            case SLIDE_60, SLIDE_OPAQUE -> new Span(30_000, 60_000);
            default -> brief(workload);
        };
    }
}
