package io.mullion.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A workload as a whole Flink job on one back end, named like {@code slide-60@rocksdb/10}. With {@code +user}, Mullion
 * runs the function that Flink runs, in place of a built-in aggregate.
 */
record FlinkJobCase(Workload workload, Backend backend, boolean user) {
    enum Backend {
        HEAP(""),
        /** The heap, with 10 s between checkpoints in place of one. */
        SELDOM_CHECKPOINTED("@10s"),
        ROCKSDB("@rocksdb"),
        /** RocksDB, where Mullion's cache holds a tenth of the keys. */
        TENTH_CACHED("@rocksdb/10"),
        /** The heap, where Flink runs the window in SQL. */
        SQL("@sql"),
        /** The heap, with trailing windows in place of the sliding ones, which Flink runs as SQL's OVER. */
        TRAILING("");

        private final String suffix;

        Backend(String suffix) {
            this.suffix = suffix;
        }
    }

    // What Mullion's cache counts for a key of slide-60: 200 bytes, and three for each byte of about 62 stored slices.
    private static final int WEIGHT_OF_KEY = 3_400;
    private static final int WEIGHT_OF_USERS_KEY = 4_700;

    /** A shorter job is over before the compiler is done with it, and before its first checkpoint. */
    private static final int STEADY_EVENTS = 10_000_000;

    static List<FlinkJobCase> all() {
        List<FlinkJobCase> cases = new ArrayList<>();
        Arrays.stream(Workload.values())
                .forEach(workload -> cases.add(new FlinkJobCase(workload, Backend.HEAP, false)));
        cases.add(new FlinkJobCase(Workload.TUMBLE, Backend.ROCKSDB, false));
        cases.add(new FlinkJobCase(Workload.TUMBLE_WIDE, Backend.SELDOM_CHECKPOINTED, false));
        for (Backend backend : List.of(Backend.ROCKSDB, Backend.TENTH_CACHED, Backend.SQL)) {
            cases.add(new FlinkJobCase(Workload.SLIDE_60, backend, false));
        }
        List.copyOf(cases).forEach(plain -> cases.add(new FlinkJobCase(plain.workload, plain.backend, true)));
        cases.add(new FlinkJobCase(Workload.SLIDE_60, Backend.TRAILING, false));
        return cases;
    }

    static Optional<FlinkJobCase> named(String name) {
        return all().stream()
                .filter(candidate -> candidate.toString().equals(name))
                .findFirst();
    }

    /** Returns the case that an engine runs for this one, since a setting may concern only the other engine. */
    FlinkJobCase of(boolean mullion) {
        return mullion
                ? new FlinkJobCase(workload, backend == Backend.SQL ? Backend.HEAP : backend, user)
                : new FlinkJobCase(workload, backend == Backend.TENTH_CACHED ? Backend.ROCKSDB : backend, false);
    }

    /** Tells whether Mullion's job is also held against the same job without a window. */
    boolean hasBaseline() {
        return backend == Backend.HEAP
                && !user
                && List.of(Workload.TUMBLE, Workload.SLIDE_60, Workload.COUNT_SLIDE)
                        .contains(workload);
    }

    Duration checkpointInterval() {
        return Duration.ofSeconds(backend == Backend.SELDOM_CHECKPOINTED ? 10 : 1);
    }

    boolean isOnDisk() {
        return backend == Backend.ROCKSDB || backend == Backend.TENTH_CACHED;
    }

    OptionalLong cacheBytes() {
        return backend == Backend.TENTH_CACHED
                ? OptionalLong.of(workload.keys / 10L * (user ? WEIGHT_OF_USERS_KEY : WEIGHT_OF_KEY))
                : OptionalLong.empty();
    }

    /** Returns how much of the input an engine gets. A slow one gets less, in which its work per event is steady. */
    PassLength length(boolean mullion) {
        if (backend == Backend.TRAILING && !mullion) {
            return new PassLength(workload.lead, workload.lead + 200_000);
        }
        if (mullion && hasBaseline()) {
            return new PassLength(workload.lead, Math.max(workload.events, STEADY_EVENTS));
        }
        if (mullion || backend == Backend.SQL) {
            return backend == Backend.TENTH_CACHED ? PassLength.missingTheCache(workload) : PassLength.whole(workload);
        }
        return isOnDisk() ? PassLength.onDisk(workload) : PassLength.brief(workload);
    }

    @Override
    public String toString() {
        return backend == Backend.TRAILING ? "trailing" : workload + backend.suffix + (user ? "+user" : "");
    }
}
