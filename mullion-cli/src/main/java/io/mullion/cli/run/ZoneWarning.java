package io.mullion.cli.run;

import io.mullion.cli.resume.Position;
import io.mullion.cli.spec.WindowSpec;
import io.mullion.cli.value.TimePrinter;
import java.io.PrintStream;
import java.time.Instant;
import java.time.ZoneId;

/**
 * Says, once, that windows on the UTC grid miss local midnight. It goes by the windows that fire, because a zone's
 * offset, and so the truth of the warning, changes with the date.
 */
final class ZoneWarning {
    private static final long DAY = 86_400_000;
    private static final String WARNED_AT = "zone-warning";

    private final ZoneId zone;
    private final PrintStream err;

    /** The step on which local midnight would lie; 0 if there is none, or nothing more to say. */
    private long step;

    private long lastStart = Long.MIN_VALUE;
    private boolean warned;

    ZoneWarning(WindowSpec window, ZoneId zone, PrintStream err) {
        this.zone = zone;
        this.err = err;
        if (window instanceof WindowSpec.Fixed fixed) {
            long slide = fixed.slide().toMillis();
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
            err.println("Warning: windows align to UTC, not to midnight in " + zone + ": one starts at "
                    + new TimePrinter(zone).print(start) + ". With --offset " + spell(-offset % step)
                    + " they meet local midnight, until the clocks change.");
            step = 0;
            warned = true;
        }
    }

    void save(Position position) {
        if (warned) {
            position.put(WARNED_AT, lastStart);
        }
    }

    /** Warns again if the run did before, since that may have gone unseen. */
    void resume(Position position) {
        if (position.has(WARNED_AT)) {
            check(position.number(WARNED_AT));
        }
    }

    private static String spell(long millis) {
        if (millis % 3_600_000 == 0) {
            return millis / 3_600_000 + "h";
        }
        return millis % 60_000 == 0 ? millis / 60_000 + "m" : millis + "ms";
    }
}
