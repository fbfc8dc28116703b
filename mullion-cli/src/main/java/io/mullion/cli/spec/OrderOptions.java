package io.mullion.cli.spec;

import io.mullion.table.error.UsageException;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments on the order of rows, the watermark and late rows, as typed. */
final class OrderOptions {
    @Option(
            names = "--out-of-order",
            paramLabel = "DUR",
            description = "Take rows as they come, wait this long for stragglers, and stream results out."
                    + " Without it, rows count as if sorted by time.")
    private @Nullable String outOfOrder;

    @Option(names = "--processing-time", description = "Window rows by the clock's time of their arrival.")
    private boolean processingTime;

    @Option(
            names = "--idle",
            paramLabel = "DUR",
            description = "Once the input has been silent this long, let event time run on with the clock.")
    private @Nullable String idle;

    @Option(
            names = "--max-jump",
            paramLabel = "DUR",
            description = "Believe a time that is further ahead than this only when three rows in a row are.")
    private @Nullable String maxJump;

    @Option(
            names = "--lateness",
            paramLabel = "DUR",
            description = "Keep a window this long past its end, and fire again for each straggler.")
    private @Nullable String lateness;

    @Option(names = "--late-output", paramLabel = "FILE", description = "Write late rows here, as they came.")
    private @Nullable String lateOutput;

    boolean processingTime() {
        return processingTime;
    }

    Duration lateness() {
        return lateness == null ? Duration.ZERO : Specs.duration("--lateness", lateness);
    }

    @Nullable
    String lateOutput() {
        return lateOutput;
    }

    /** Null if rows count as sorted. */
    @Nullable
    WatermarkSpec toWatermarks(WindowingSpec windowing) {
        Conflicts.refuseIf(
                processingTime
                        && Stream.of(outOfOrder, idle, maxJump, lateness, lateOutput)
                                .anyMatch(Objects::nonNull),
                "With --processing-time no row is out of order or late. Leave it out, or else --out-of-order, --idle,"
                        + " --max-jump, --lateness and --late-output.");
        if (lateness != null || lateOutput != null) {
            String option = lateness != null ? "--lateness" : "--late-output";
            if (!windowing.window().endsInTime()) {
                throw new UsageException("No row is ever late for a count or global window. Leave " + option + " out.");
            }
            requireOutOfOrder(option, "none is late");
        }
        if (idle != null || maxJump != null) {
            String option = idle != null ? "--idle" : "--max-jump";
            if (!windowing.followsWatermark()) {
                throw new UsageException(option + " says how event time moves, but nothing here waits for event time."
                        + " Leave it out, or add --expire DUR.");
            }
            requireOutOfOrder(
                    option, idle != null ? "no window fires before the input ends" : "none makes another late");
        }
        return outOfOrder == null
                ? null
                : new WatermarkSpec(
                        Specs.duration("--out-of-order", outOfOrder),
                        Specs.positiveDuration("--idle", idle),
                        Specs.positiveDuration("--max-jump", maxJump));
    }

    private void requireOutOfOrder(String option, String consequence) {
        if (outOfOrder == null) {
            throw new UsageException("Without --out-of-order, rows count as sorted and " + consequence
                    + ". Add --out-of-order DUR, or leave " + option + " out.");
        }
    }
}
