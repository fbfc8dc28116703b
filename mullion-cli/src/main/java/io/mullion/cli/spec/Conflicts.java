package io.mullion.cli.spec;

import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.expr.DataType;
import io.mullion.table.spec.ResultProgram;
import java.util.HashSet;
import java.util.List;

/** Refuses the parts of a window that do not fit together. */
final class Conflicts {
    /** Windows that share nothing take some hundred bytes each. */
    private static final long MOST_SEPARATE_WINDOWS = 100_000;

    private Conflicts() {}

    static void check(WindowingSpec windowing) {
        checkTrailing(windowing);
        checkFiring(windowing);
        checkEviction(windowing);
        checkQuietKeys(windowing);
    }

    private static void checkTrailing(WindowingSpec windowing) {
        WindowSpec.Trailing trailing = windowing.trailing();
        if (trailing == null) {
            refuseIf(windowing.excludesPresent(), "--exclude-present is for --window trailing. Leave it out.");
            return;
        }
        refuseIf(
                windowing.firesBeforeEnd()
                        || windowing.purge()
                        || windowing.evictor() != null
                        || windowing.flush()
                        || windowing.fill()
                        || windowing.top() > 0,
                "A trailing window gives each row exactly one result, so no flag can change"
                        + " how it fires. Leave out --trigger, --early, --purge, --evict, --flush,"
                        + " --fill and --top.");
        refuseIf(
                !windowing.lateness().isZero(),
                "A trailing window never fires again, so --lateness does not apply. Raise --out-of-order instead.");
        refuseIf(
                windowing.processingTime(),
                "A trailing window goes by the rows' own times. Leave --processing-time out, and give --time and,"
                        + " for live input, --out-of-order.");
        refuseIf(
                windowing.expiry() != null && !trailing.counted(),
                "A trailing window over a duration already forgets a key"
                        + " once that duration has passed. Leave --expire out.");
    }

    private static void checkFiring(WindowingSpec windowing) {
        WindowSpec window = windowing.window();
        if (window.firesWhenFull() && (windowing.firesBeforeEnd() || windowing.purge())) {
            String flag = windowing.trigger() != null ? "--trigger" : windowing.early() != null ? "--early" : "--purge";
            throw new UsageException((window.isCounted() ? "A count window" : "A batch") + " has its own trigger, so "
                    + flag + " does not apply. Leave it out, or build the window from parts with --window global.");
        }
        refuseIf(
                windowing.trigger() != null && windowing.early() != null,
                "--early fires a window before its end and at its end, but --trigger"
                        + " alone decides when a window fires. Leave one of them out.");
        refuseIf(
                window instanceof WindowSpec.Session && windowing.trigger() instanceof Rule.Delta,
                "--trigger delta does not work with sessions, because sessions merge."
                        + " Use --trigger count:N or every:DUR, or another kind of window.");
        refuseIf(
                windowing.purge() && !windowing.firesRepeatedly(),
                "--purge empties a window between firings, but this window fires only once."
                        + " Add --trigger or --early, or leave --purge out.");
        refuseIf(
                windowing.flush() && window.isCounted() && !windowing.canFlush(),
                "The slide is longer than the size, so --flush would fire rows that lie between windows."
                        + " Leave --flush out, or use a shorter slide.");
        refuseIf(
                window.windowsPerRow() > MOST_SEPARATE_WINDOWS
                        && !windowing.slowFlags().isEmpty(),
                "These windows overlap too much. With --trigger, --early count:N,"
                        + " --purge or --evict, a row can be in at most 100,000 windows. Use a"
                        + " longer slide or step, or use --early DUR in place of those flags.");
    }

    private static void checkEviction(WindowingSpec windowing) {
        refuseIf(
                windowing.window() instanceof WindowSpec.SlidingCount && windowing.evictor() != null,
                "A sliding count window has its own evictor, so --evict does not apply."
                        + " Leave it out, or use --window global with --trigger count:N.");
        refuseIf(
                windowing.evictAfter() && windowing.evictor() == null,
                "--evict-after says when to evict, but not what. Add --evict, like --evict count:100.");
    }

    private static void checkQuietKeys(WindowingSpec windowing) {
        refuseIf(
                windowing.fill() && !windowing.window().isAligned(),
                "--fill fires empty windows, but windows of this kind exist only where"
                        + " there are rows, so none is empty. Leave --fill out, or use"
                        + " tumbling, sliding, calendar or cumulative windows.");
    }

    static void checkEndless(RunSpec spec) {
        SourceSpec source = spec.source();
        refuseIf(
                source.once() && spec.durability().checkpointDir() == null,
                "--once leaves the open windows to the next run, and needs"
                        + " a place to keep them. Add --checkpoint-dir DIR.");
        String cure = source.follow() || source.once()
                ? ""
                : " Or add --until-end, to stop at the end that the topic has now.";
        refuseIf(
                spec.source().isEndless() && spec.waitsForTheEnd(),
                (source.once() ? "With --once the" : "This")
                        + " input has no end, so no window would ever fire. Add"
                        + " --out-of-order DUR to go by the rows' times,"
                        + " or --processing-time to go by their arrival." + cure);
    }

    static void checkConsumerGroup(RunSpec spec) {
        if (spec.source().kafkaGroup() == null) {
            return;
        }
        refuseIf(
                spec.durability().checkpointDir() == null,
                "--kafka-group commits the offsets of each checkpoint, but this"
                        + " run takes no checkpoints. Add --checkpoint-dir DIR.");
        refuseIf(
                spec.readsAgain(),
                "This run sorts its rows, so its checkpoints keep no offsets for"
                        + " --kafka-group. Leave --kafka-group out, or add --out-of-order DUR.");
    }

    static void checkTop(WindowingSpec windowing, List<String> keys, ResultProgram.OutputValue first) {
        if (windowing.top() == 0) {
            return;
        }
        WindowSpec window = windowing.window();
        refuseIf(keys.isEmpty(), "--top ranks the keys of each window, but this run has no key. Add --key COL.");
        refuseIf(
                !window.isAligned() && !(window instanceof WindowSpec.Global),
                "--top ranks keys that share a window, but with this kind of"
                        + " window each key has its own. Use tumbling, sliding,"
                        + " calendar, cumulative or global windows.");
        refuseIf(
                windowing.firesBeforeEnd() || windowing.purge() || (windowing.expiry() != null && !windowing.fill()),
                "--top ranks each window once, when its results are final. Leave out"
                        + " --trigger, --early and --purge. Leave out --expire too, unless the run has --fill.");
        refuseIf(
                first.expression().type == DataType.TEXT,
                "--top ranks by the first --agg, and "
                        + Text.quote(first.column().name()) + " gives text. Put a number first, such as"
                        + " --agg count or --agg max:COL.");
    }

    static void refuseIf(boolean conflict, String causeAndCure) {
        if (conflict) {
            throw new UsageException(causeAndCure);
        }
    }

    static void requireDistinct(List<String> values, String before, String after) {
        var seen = new HashSet<String>();
        for (String value : values) {
            refuseIf(!seen.add(value), before + Text.quote(value) + after);
        }
    }
}
