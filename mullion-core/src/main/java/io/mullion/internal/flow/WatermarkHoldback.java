package io.mullion.internal.flow;

import io.mullion.assigners.GlobalWindows;
import io.mullion.internal.plan.Windowing;
import io.mullion.internal.util.Times;

/**
 * Passes on the firings of a window, under a watermark that reaches a window's last millisecond only when that can fire
 * no more: after its lateness, or when the clock has left it. It must be told of the clock after the window has been.
 */
final class WatermarkHoldback<T> implements Receiver<T>, Operator {
    private final Receiver<T> next;
    private final boolean onClock;
    private final long lateness;
    private long watermarkOut = Long.MIN_VALUE;

    WatermarkHoldback(Windowing<?, ?> windowing, Receiver<T> next) {
        this.next = next;
        this.onClock = !windowing.assigner().isEventTime() && !(windowing.assigner() instanceof GlobalWindows);
        this.lateness = windowing.allowedLateness();
    }

    @Override
    public void element(T element, long timestamp) throws Exception {
        next.element(element, timestamp);
    }

    @Override
    public void watermark(long watermark) throws Exception {
        if (watermark == Long.MAX_VALUE) {
            raise(watermark);
        } else if (!onClock) {
            raise(Times.plus(watermark, -lateness));
        }
    }

    @Override
    public void tick(long now) throws Exception {
        if (onClock) {
            raise(now - 1);
        }
    }

    private void raise(long time) throws Exception {
        if (time > watermarkOut) {
            watermarkOut = time;
            next.watermark(time);
        }
    }

    @Override
    public void idle(boolean idle) throws Exception {
        if (!onClock) {
            next.idle(idle);
        }
    }
}
