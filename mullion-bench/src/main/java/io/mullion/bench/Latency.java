package io.mullion.bench;

import java.util.Arrays;
import java.util.Locale;

/** Times each single call of one engine, by the wall clock, pauses included. Arguments: the engine and the case. */
final class Latency {
    private Latency() {}

    public static void main(String[] args) throws Exception {
        MeasuredEngine engine = MeasuredEngine.named(args[0]);
        Case timed = Case.named(args[1]).orElseThrow();
        EventFeed feed = new EventFeed(timed, timed.events());
        long[] pushes = new long[timed.events() - timed.lead()];
        long[] watermarks = new long[pushes.length / EventFeed.BATCH];
        System.gc();
        Throughput.warmUp(engine, timed, feed, 2_000_000_000L);
        MeasuredEngine.Operator operator = engine.open(timed, new Checksum());
        feed.play(operator, 0, timed.lead());
        for (int i = 0; i < pushes.length; i++) {
            int at = timed.lead() + i;
            long start = System.nanoTime();
            operator.process(feed.events, at, at + 1);
            long pushed = System.nanoTime();
            pushes[i] = pushed - start;
            if ((at + 1) % EventFeed.BATCH == 0) {
                operator.watermark(feed.watermarks[at / EventFeed.BATCH]);
                watermarks[i / EventFeed.BATCH] = System.nanoTime() - pushed;
            }
        }
        System.out.println(args[0] + " latency:" + timed + summary("push", pushes) + summary("watermark", watermarks));
    }

    static String summary(String call, long[] nanos) {
        Arrays.sort(nanos);
        return String.format(
                Locale.ROOT,
                " %1$s-calls=%2$d %1$s-p99.9-us=%3$.1f %1$s-max-us=%4$.1f",
                call,
                nanos.length,
                nanos[(int) Math.ceil(nanos.length * 0.999) - 1] / 1e3,
                nanos[nanos.length - 1] / 1e3);
    }
}
