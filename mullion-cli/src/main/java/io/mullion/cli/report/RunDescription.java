package io.mullion.cli.report;

import io.mullion.JobStats;
import io.mullion.cli.resume.StoredFlags;
import io.mullion.cli.run.RunSummary;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.WindowSpec;
import io.mullion.cli.spec.WindowingSpec;
import io.mullion.table.input.InputNotes;
import io.mullion.table.spec.InputSpec;
import java.io.File;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the page says of a run as a whole: its settings and its totals. */
final class RunDescription {
    private static final int MOST_TEXTS = 40;
    private static final int LONGEST_NOTE = 400;

    private RunDescription() {}

    static Map<String, Object> ofRun(RunSpec spec) {
        WindowingSpec windowing = spec.windowing();
        ZoneId zone = spec.output().zone().normalized();
        Map<String, Object> run = new LinkedHashMap<>();
        run.put("inputs", clipped(spec.input().files().stream().map(RunDescription::nameOf)));
        run.put("inputCount", spec.input().files().size());
        run.put("flags", clipped(StoredFlags.of(spec).lines().stream().filter(flag -> !flag.startsWith("--format "))));
        run.put("zone", zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
        run.put("fixedOffset", zone instanceof ZoneOffset fixed ? fixed.getTotalSeconds() * 1000L : null);
        run.put("keyed", spec.output().keys() > 0);
        run.put("aggregates", spec.results().outputs().size() - spec.results().carried());
        run.put("filters", spec.input().filterFlags());
        run.put("hasTime", spec.hasTime());
        run.put("hasBounds", hasBounds(spec));
        run.put("aligned", windowing.window().isAligned() || windowing.trailing() != null);
        run.put("trailing", windowing.trailing() != null);
        run.put("cumulativeStep", cumulativeStep(windowing.window()));
        run.put("calendar", windowing.window() instanceof WindowSpec.Calendar);
        run.put("byClock", windowing.processingTime());
        run.put("waits", spec.waitsForTheEnd());
        run.put("sorts", spec.sortsRows());
        run.put("endless", spec.source().isEndless());
        run.put("partitioned", spec.source().topic() != null);
        run.put(
                "outOfOrder",
                spec.watermarks() == null
                        ? null
                        : spec.watermarks().outOfOrder().toMillis());
        run.put("idles", spec.watermarks() != null && spec.watermarks().idle() != null);
        run.put("lateness", windowing.lateness().toMillis());
        run.put("laterReplaces", laterResultReplaces(spec));
        run.put("purges", windowing.purge());
        run.put("evicts", windowing.evictor() != null);
        run.put("ranks", windowing.top() > 0);
        run.put("selectsResults", selectsResults(spec));
        run.put("canFlush", windowing.canFlush());
        return run;
    }

    private static @Nullable Long cumulativeStep(WindowSpec window) {
        if (window instanceof WindowSpec.Cumulative cumulative) {
            return cumulative.step().toMillis();
        }
        Duration step = window instanceof WindowSpec.Calendar calendar ? calendar.step() : null;
        return step == null ? null : step.toMillis();
    }

    /** Whether {@code --top} or {@code --having} leaves results out. */
    static boolean selectsResults(RunSpec spec) {
        return spec.windowing().top() > 0 || spec.results().having() != null;
    }

    /** Whether results are drawn at their time. Those of trailing durations are, though the output shows no bounds. */
    static boolean hasBounds(RunSpec spec) {
        WindowSpec.Trailing trailing = spec.windowing().trailing();
        return spec.output().hasBounds() || (trailing != null && !trailing.counted());
    }

    /** Whether a window that fires again gives a new version of its earlier result. */
    static boolean laterResultReplaces(RunSpec spec) {
        return hasBounds(spec) && spec.output().hasTiming() && !spec.windowing().purge();
    }

    /** Leaves out the folders, because a page is often passed on to others. */
    private static String nameOf(String file) {
        if (file.equals(InputSpec.STANDARD_STREAM)) {
            return "standard input";
        }
        return file.substring(file.lastIndexOf(File.separatorChar) + 1);
    }

    private static List<String> clipped(Stream<String> texts) {
        return texts.limit(MOST_TEXTS).map(Labels::clip).toList();
    }

    /** Each row that was read has exactly one fate. These counts include what came before a checkpoint. */
    static Map<String, Object> ofTotals(RunSpec spec, RunSummary summary) {
        JobStats stats = summary.stats();
        InputNotes notes = summary.notes();
        long between = summary.betweenWindows(spec);
        return Map.of(
                "read",
                stats.elements() + notes.rowsLeftOut(),
                "results",
                summary.results(),
                "plan",
                summary.plan().algorithm() + ", " + summary.plan().layout(),
                "partlyLate",
                summary.partlyLate().count(),
                "partlyLateCure",
                summary.partlyLate().cure(spec),
                "fates",
                Map.of(
                        "windowed", stats.elements() - stats.lateElements() - stats.unfinishedElements() - between,
                        "late", stats.lateElements(),
                        "unfinished", stats.unfinishedElements(),
                        "between", between,
                        "filtered", notes.filtered(),
                        "setAside", notes.setAside(),
                        "tombstones", notes.tombstones()),
                "summary",
                summary.lines(spec).stream()
                        .limit(MOST_TEXTS)
                        .map(line -> line.length() > LONGEST_NOTE ? line.substring(0, LONGEST_NOTE) + "…" : line)
                        .toList());
    }
}
