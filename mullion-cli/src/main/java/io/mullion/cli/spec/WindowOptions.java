package io.mullion.cli.spec;

import io.mullion.table.error.UsageException;
import java.time.DayOfWeek;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments that define the windows, as typed. */
final class WindowOptions {
    @Option(names = "--window", paramLabel = "SPEC", description = WindowSpecs.WINDOWS + ".")
    private @Nullable String window;

    @Option(
            names = "--offset",
            paramLabel = "DUR",
            description = "Shift the windows' edges: from UTC, or for calendar windows on the clocks of --zone.")
    private @Nullable String offset;

    @Option(names = "--week-start", paramLabel = "DAY", description = "The first day of calendar weeks. Default: mon.")
    private @Nullable String weekStart;

    @Option(
            names = "--early",
            paramLabel = "SPEC",
            description = "Also fire before a window's end: count:N for every N rows, or DUR of event time.")
    private @Nullable String early;

    @Option(names = "--trigger", paramLabel = "SPEC", description = "When to fire: " + Specs.TRIGGERS + ".")
    private @Nullable String trigger;

    @Option(names = "--purge", description = "Empty a window each time it fires.")
    private boolean purge;

    @Option(names = "--evict", paramLabel = "SPEC", description = "What to keep at a firing: " + Specs.EVICTORS + ".")
    private @Nullable String evictor;

    @Option(names = "--evict-after", description = "Evict after computing the result, not before.")
    private boolean evictAfter;

    @Option(
            names = "--flush",
            description = "Fire once more for rows that count windows, triggers or processing time leave over.")
    private boolean flush;

    @Option(names = "--fill", description = "Fire windows without rows too, from each key's first window on.")
    private boolean fill;

    @Option(
            names = "--expire",
            paramLabel = "DUR",
            description =
                    "Forget a key that has had no row for so long: ends a count or global window, trailing:N, and --fill.")
    private @Nullable String expiry;

    @Option(
            names = "--exclude-present",
            description = "Leave a row out of its own trailing window, and with a duration all rows of its time.")
    private boolean excludesPresent;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "Keep the N keys of each window with the highest first aggregate.")
    private @Nullable String top;

    WindowingSpec toWindowing(Duration lateness, boolean processingTime) {
        if (window == null) {
            throw new UsageException("--window is missing. Give one like " + WindowSpecs.WINDOWS + ".");
        }
        WindowSpec spec = WindowSpecs.window(window);
        var windowing = new WindowingSpec(
                spec,
                offset == null ? Duration.ZERO : WindowSpecs.offset(offset, spec),
                weekStart == null ? DayOfWeek.MONDAY : WindowSpecs.weekStart(weekStart, spec),
                trigger == null ? null : Specs.trigger(trigger),
                early == null ? null : Specs.early(early),
                purge,
                evictor == null ? null : Specs.evictor(evictor),
                evictAfter,
                lateness,
                flush,
                fill,
                Specs.positiveDuration("--expire", expiry),
                top == null ? 0 : (int) new Argument("--top", top).count(top, 1),
                processingTime,
                excludesPresent);
        Conflicts.check(windowing);
        return windowing;
    }
}
