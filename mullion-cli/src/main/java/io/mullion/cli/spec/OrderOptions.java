package io.mullion.cli.spec;

import io.mullion.table.error.UsageException;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments on the order of rows, the watermark and late rows, as typed. */
final class OrderOptions {
    @Option(names = "--out-of-order", paramLabel = "DUR")
    private @Nullable String outOfOrder;

    @Option(names = "--processing-time")
    private boolean processingTime;

    @Option(names = "--idle", paramLabel = "DUR")
    private @Nullable String idle;

    @Option(names = "--max-jump", paramLabel = "DUR")
    private @Nullable String maxJump;

    @Option(names = "--lateness", paramLabel = "DUR")
    private @Nullable String lateness;

    @Option(names = "--late-output", paramLabel = "FILE")
    private @Nullable String lateOutput;

    boolean processingTime() {
        return processingTime;
    }

    Duration lateness() {
        return lateness == null ? Duration.ZERO : OptionSyntax.duration("--lateness", lateness);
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
                "With --processing-time no row is out of order or late, so"
                        + " --out-of-order, --idle, --max-jump, --lateness and --late-output do not"
                        + " apply. Leave those flags out, or leave --processing-time out.");
        if (lateness != null || lateOutput != null) {
            String option = lateness != null ? "--lateness" : "--late-output";
            if (!windowing.window().endsInTime()) {
                throw new UsageException("No row is ever late for a count or global window. Leave " + option + " out.");
            }
            requireOutOfOrder(option, "no row is late");
        }
        if (idle != null || maxJump != null) {
            String option = idle != null ? "--idle" : "--max-jump";
            if (!windowing.followsWatermark()) {
                throw new UsageException(option
                        + " changes how the watermark moves, but these windows do not wait for the watermark. Leave "
                        + option + " out, or add --expire DUR.");
            }
            requireOutOfOrder(
                    option,
                    idle != null ? "no window fires before the input ends" : "a wrong time makes no other row late");
        }
        return outOfOrder == null
                ? null
                : new WatermarkSpec(
                        OptionSyntax.duration("--out-of-order", outOfOrder),
                        OptionSyntax.positiveDuration("--idle", idle),
                        OptionSyntax.positiveDuration("--max-jump", maxJump));
    }

    private void requireOutOfOrder(String option, String consequence) {
        if (outOfOrder == null) {
            throw new UsageException("Without --out-of-order, rows are treated as if sorted by time, so " + consequence
                    + ". Add --out-of-order DUR, or leave " + option + " out.");
        }
    }
}
