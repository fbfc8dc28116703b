package io.mullion.internal.general;

import io.mullion.internal.util.TimeDomain;
import io.mullion.windows.Window;
import org.jspecify.annotations.Nullable;

/** A timer of one window. Among timers with one time, those of older windows run first. */
record Timer<W extends Window>(TimeDomain domain, long time, Pane<W> pane) implements Comparable<Timer<W>> {
    static boolean is(@Nullable Timer<?> timer, TimeDomain domain, long time) {
        return timer != null && timer.time == time && timer.domain == domain;
    }

    @Override
    public int compareTo(Timer<W> other) {
        return time != other.time ? Long.compare(time, other.time) : pane.compareTo(other.pane);
    }
}
