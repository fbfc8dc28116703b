package io.mullion.internal.algorithm;

import io.mullion.internal.util.Times;
import io.mullion.windows.TimeWindow;
import java.util.List;

/** Where sessions start and end when they have a maximum length. */
public final class SessionBounds {
    private SessionBounds() {}

    /**
     * Returns the session that an element ends up in, and into which all sessions merge that it covers.
     *
     * @param own the window that the element opens
     * @param touched the key's sessions that overlap or touch that window, oldest first
     */
    public static TimeWindow of(TimeWindow own, List<TimeWindow> touched, long maxLength) {
        long start = own.getStart();
        long end = own.getEnd();
        for (TimeWindow session : touched) {
            if (session.getStart() > own.getStart()) {
                end = session.getEnd() <= latestEnd(start, maxLength)
                        ? Math.max(end, session.getEnd())
                        : Math.min(end, session.getStart());
            } else if (own.getStart() < latestEnd(session.getStart(), maxLength)) {
                start = session.getStart();
                end = Math.max(own.getEnd(), session.getEnd());
            }
        }
        return new TimeWindow(start, Math.min(end, latestEnd(start, maxLength)));
    }

    static long latestEnd(long start, long maxLength) {
        return maxLength == Long.MAX_VALUE ? maxLength : Times.plus(start, maxLength);
    }
}
