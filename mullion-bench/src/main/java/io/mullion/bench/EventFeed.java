package io.mullion.bench;

import java.util.Arrays;

/** The events of a case, and the watermark that follows each batch of them. */
final class EventFeed {
    static final int BATCH = 1_000;

    final Event[] events;
    final long[] watermarks;

    EventFeed(Case of, int count) {
        boolean named = of.variant() == Case.Variant.STRINGS;
        Long[] pool = new Long[of.workload().keys];
        Arrays.setAll(pool, k -> Checksum.mix(k + 1L));
        String[] names = new String[named ? pool.length : 0];
        Arrays.setAll(names, k -> "sensor-" + k);
        events = new Event[count];
        watermarks = new long[count / BATCH];
        EventGenerator generator = new EventGenerator(pool.length, of.workload().rate);
        long largest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            generator.next();
            Event event = named ? new Event.Named() : new Event();
            if (event instanceof Event.Named withName) {
                withName.name = names[generator.key];
            }
            event.key = pool[generator.key];
            event.value = generator.value;
            event.timestamp = generator.timestamp;
            events[i] = event;
            largest = Math.max(largest, event.timestamp);
            watermarks[i / BATCH] = largest - EventGenerator.MAX_DELAY - 1;
        }
    }

    /** Gives whole batches to an operator, each with its watermark. */
    void play(MeasuredEngine.Operator operator, int from, int to) throws Exception {
        for (int at = from; at < to; at += BATCH) {
            operator.process(events, at, at + BATCH);
            operator.watermark(watermarks[at / BATCH]);
        }
    }
}
