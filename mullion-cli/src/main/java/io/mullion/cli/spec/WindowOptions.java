package io.mullion.cli.spec;

import io.mullion.table.error.UsageException;
import java.time.DayOfWeek;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments that define the windows, as typed. */
final class WindowOptions {
    @Option(names = "--window", paramLabel = "SPEC")
    private @Nullable String window;

    @Option(names = "--offset", paramLabel = "DUR")
    private @Nullable String offset;

    @Option(names = "--week-start", paramLabel = "DAY")
    private @Nullable String weekStart;

    @Option(names = "--early", paramLabel = "SPEC")
    private @Nullable String early;

    @Option(names = "--trigger", paramLabel = "SPEC")
    private @Nullable String trigger;

    @Option(names = "--purge")
    private boolean purge;

    @Option(names = "--evict", paramLabel = "SPEC")
    private @Nullable String evictor;

    @Option(names = "--evict-after")
    private boolean evictAfter;

    @Option(names = "--flush")
    private boolean flush;

    @Option(names = "--fill")
    private boolean fill;

    @Option(names = "--expire", paramLabel = "DUR")
    private @Nullable String expiry;

    @Option(names = "--exclude-present")
    private boolean excludesPresent;

    @Option(names = "--top", paramLabel = "N")
    private @Nullable String top;

    WindowingSpec toWindowing(Duration lateness, boolean processingTime) {
        if (window == null) {
            throw new UsageException("--window is missing. Give one like " + WindowSyntax.WINDOWS + ".");
        }
        WindowSpec spec = WindowSyntax.window(window);
        var windowing = new WindowingSpec(
                spec,
                offset == null ? Duration.ZERO : WindowSyntax.offset(offset, spec),
                weekStart == null ? DayOfWeek.MONDAY : WindowSyntax.weekStart(weekStart, spec),
                trigger == null ? null : OptionSyntax.trigger(trigger),
                early == null ? null : OptionSyntax.early(early),
                purge,
                evictor == null ? null : OptionSyntax.evictor(evictor),
                evictAfter,
                lateness,
                flush,
                fill,
                OptionSyntax.positiveDuration("--expire", expiry),
                top == null ? 0 : (int) new Argument("--top", top).count(top, 1),
                processingTime,
                excludesPresent);
        Conflicts.check(windowing);
        return windowing;
    }
}
