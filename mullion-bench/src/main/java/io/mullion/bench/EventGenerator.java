package io.mullion.bench;

import java.util.SplittableRandom;

/** Generates the keys, values and timestamps of a workload. A fifth of the events are up to two seconds behind. */
final class EventGenerator {
    static final int MAX_DELAY = 2_000;
    private static final long ORIGIN = 1_700_006_400_000L;

    private final SplittableRandom random = new SplittableRandom(42);
    private final int keys;
    private final int rate;
    private long index;

    int key;
    long value;
    long timestamp;

    EventGenerator(int keys, int rate) {
        this.keys = keys;
        this.rate = rate;
    }

    void next() {
        key = random.nextInt(keys);
        value = 1L + random.nextInt(1_000_000);
        long delay = random.nextInt(100) < 20 ? 1 + random.nextInt(MAX_DELAY) : 0;
        timestamp = ORIGIN + index++ * 1000 / rate - delay;
    }
}
