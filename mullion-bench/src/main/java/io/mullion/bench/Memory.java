package io.mullion.bench;

import java.lang.ref.Reference;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Measures the heap that one engine holds after the last event of a case. Arguments: the engine and the case. */
final class Memory {
    private record KeyAndWindow(long key, long start) {}

    private Memory() {}

    public static void main(String[] args) throws Exception {
        MeasuredEngine engine = MeasuredEngine.named(args[0]);
        Case measured = Case.named(args[1]).orElseThrow();
        EventFeed feed = new EventFeed(measured, measured.events());
        long windows = openWindows(measured.workload(), feed);
        MeasuredEngine.Operator operator = engine.open(measured, new Checksum());
        long before = JvmMeters.liveBytes();
        feed.play(operator, 0, feed.events.length);
        double bytes;
        try {
            bytes = (double) (JvmMeters.liveBytes() - before);
        } finally {
            Reference.reachabilityFence(operator);
            Reference.reachabilityFence(feed);
        }
        System.out.printf(
                Locale.ROOT,
                "%s memory:%s bytes/key=%.0f bytes/window=%.1f windows=%d%n",
                args[0],
                measured,
                bytes / measured.workload().keys,
                bytes / windows,
                windows);
    }

    /** Counts the pairs of a key and a window that have an event and have not fired by the last watermark. */
    private static long openWindows(Workload workload, EventFeed feed) {
        long watermark = feed.watermarks[feed.watermarks.length - 1];
        Set<KeyAndWindow> open = new HashSet<>();
        for (Event event : feed.events) {
            long start = event.timestamp - Math.floorMod(event.timestamp, workload.slide);
            for (; start + workload.size > Math.max(event.timestamp, watermark + 1); start -= workload.slide) {
                open.add(new KeyAndWindow(event.key, start));
            }
        }
        return open.size();
    }
}
