package io.mullion.cli.run;

import io.mullion.assigners.CalendarWindows.Unit;
import io.mullion.cli.spec.Durations;
import io.mullion.cli.spec.WindowSpec;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.value.TimePrinter;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;

/**
 * Says, once, that windows on the UTC grid miss local midnight. It goes by the windows that fire, because a zone's
 * offset, and so the truth of the warning, changes with the date.
 */
final class ZoneWarning {
    private static final long HOUR = 3_600_000;
    private static final long DAY = 24 * HOUR;
    private static final String WARNED_AT = "zone-warning";

    private final WindowSpec window;
    private final ZoneId zone;
    private final PrintStream err;

    /** The step on which local midnight would lie; 0 if there is none, or nothing more to say. */
    private long step;

    private long lastStart = Long.MIN_VALUE;
    private boolean warned;

    ZoneWarning(WindowSpec window, ZoneId zone, PrintStream err) {
        this.window = window;
        this.zone = zone;
        this.err = err;
        Duration utcStep = window.utcStep();
        if (utcStep != null) {
            long slide = utcStep.toMillis();
            if (slide % DAY == 0 || DAY % slide == 0) {
                step = Math.min(slide, DAY);
            }
        }
    }

    void check(long start) {
        if (step == 0 || start == lastStart) {
            return;
        }
        lastStart = start;
        long offset = zone.getRules().getOffset(Instant.ofEpochMilli(start)).getTotalSeconds() * 1000L;
        if (offset % step != 0 && (start + offset) % step != 0) {
            err.println("Warning: windows align to UTC, not to midnight in " + zone + ": one window starts at "
                    + new TimePrinter(zone).print(start) + ". With --offset "
                    + Durations.spell(Duration.ofMillis(-offset % step))
                    + " they align to local midnight, until the clocks change." + calendarCure());
            step = 0;
            warned = true;
        }
    }

    void save(RunPosition position) {
        if (warned) {
            position.put(WARNED_AT, lastStart);
        }
    }

    /** Warns again if the run did before, since that may have gone unseen. */
    void resume(RunPosition position) {
        if (position.has(WARNED_AT)) {
            check(position.number(WARNED_AT));
        }
    }

    /** Names the windows of the calendar that are most like these, if there are any. */
    private String calendarCure() {
        long size = Objects.requireNonNull(window.utcStep()).toMillis();
        if (size % HOUR != 0
                || (window instanceof WindowSpec.Fixed fixed && !fixed.size().equals(fixed.slide()))) {
            return "";
        }
        long unit = size % (7 * DAY) == 0 ? 7 * DAY : size % DAY == 0 ? DAY : HOUR;
        var calendar = new WindowSpec.Calendar(
                unit == HOUR ? Unit.HOUR : unit == DAY ? Unit.DAY : Unit.WEEK,
                (int) (size / unit),
                window instanceof WindowSpec.Cumulative cumulative ? cumulative.step() : null);
        return " --window " + calendar.spelling() + " follows the local clock all year.";
    }
}
