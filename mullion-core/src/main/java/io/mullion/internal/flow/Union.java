package io.mullion.internal.flow;

import java.util.Arrays;

/**
 * Joins streams. Its watermark is the least of those of the active streams that have caught up with it, or the greatest
 * of all once every stream is idle. It never falls, and becomes the final one only when all streams have ended: an idle
 * stream may still have windows to fire.
 */
final class Union<T> {
    private final Receiver<T> next;
    private final long[] watermarks;
    private final boolean[] idle;
    private int idleCount;
    private long watermark = Long.MIN_VALUE;

    Union(int streams, Receiver<T> next) {
        this.next = next;
        this.watermarks = new long[streams];
        this.idle = new boolean[streams];
        Arrays.fill(watermarks, Long.MIN_VALUE);
    }

    Receiver<T> side(int index) {
        return new Receiver<>() {
            @Override
            public void element(T element, long timestamp) throws Exception {
                next.element(element, timestamp);
            }

            @Override
            public void watermark(long time) throws Exception {
                watermarks[index] = time;
                advance();
            }

            @Override
            public void idle(boolean now) throws Exception {
                boolean wereAllIdle = idleCount == idle.length;
                idle[index] = now;
                idleCount += now ? 1 : -1;
                if (wereAllIdle) {
                    next.idle(false);
                }
                if (now) {
                    advance();
                }
                if (idleCount == idle.length) {
                    next.idle(true);
                }
            }
        };
    }

    private void advance() throws Exception {
        long leastActive = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        boolean allEnded = true;
        for (int i = 0; i < watermarks.length; i++) {
            if (watermarks[i] != Long.MAX_VALUE) {
                allEnded = false;
                greatest = Math.max(greatest, watermarks[i]);
                if (!idle[i] && watermarks[i] >= watermark) {
                    leastActive = Math.min(leastActive, watermarks[i]);
                }
            }
        }
        long candidate = idleCount == idle.length ? greatest : leastActive;
        if (allEnded || (candidate > watermark && candidate != Long.MAX_VALUE)) {
            long raised = allEnded ? Long.MAX_VALUE : candidate;
            if (raised > watermark) {
                watermark = raised;
                next.watermark(raised);
            }
        }
    }
}
