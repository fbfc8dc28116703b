package io.mullion.cli.spec;

import java.time.Duration;

/** Writes durations as they are typed. */
public final class Durations {
    private Durations() {}

    /** In the largest unit that divides it. Checkpoints hold this text, so it may not change. */
    public static String spell(Duration duration) {
        long millis = duration.toMillis();
        long[] units = {86_400_000, 3_600_000, 60_000, 1000};
        for (int i = 0; i < units.length; i++) {
            if (millis != 0 && millis % units[i] == 0) {
                return millis / units[i] + "dhms".substring(i, i + 1);
            }
        }
        return millis + "ms";
    }
}
