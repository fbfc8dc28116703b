package io.mullion.cli.resume;

import static java.util.stream.Collectors.joining;

import io.mullion.cli.error.UsageException;
import io.mullion.cli.spec.AggSpec;
import io.mullion.cli.spec.Rule;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.WindowSpec;
import io.mullion.cli.spec.Windowing;
import io.mullion.state.CheckpointException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The flags that decide the results, a line for each, in one spelling. They are the window's uid, so the library refuses
 * another run's checkpoint before it reads any state.
 *
 * <p>Checkpoints hold this text, so it may not change. A new flag must leave no line while it has its default.
 */
public final class StoredFlags {
    private static final String FIRST_LINE = "mullion run\n";

    private final StringBuilder text = new StringBuilder(FIRST_LINE);

    private StoredFlags() {}

    public static String of(RunSpec spec) {
        var flags = new StoredFlags();
        Windowing windowing = spec.windowing();
        ZoneId zone = spec.input().zone().normalized();
        flags.add("--time", spec.input().columns().time());
        flags.add(
                "--time-format",
                switch (spec.input().timeFormat()) {
                    case AUTO -> null;
                    case EPOCH_SECONDS -> "epoch-s";
                    case EPOCH_MILLIS -> "epoch-ms";
                });
        flags.add("--zone", zone.equals(ZoneOffset.UTC) ? null : zone.getId());
        spec.input().columns().keys().forEach(key -> flags.add("--key", key));
        flags.add("--window", spell(windowing.window()));
        spec.aggregates().forEach(aggregate -> flags.add("--agg", spell(aggregate)));
        flags.add("--offset", windowing.offset().isZero() ? null : spell(windowing.offset()));
        flags.add("--trigger", spell(windowing.trigger(), "every:"));
        flags.add("--purge", windowing.purge() ? "" : null);
        flags.add("--evict", spell(windowing.evictor(), "time:"));
        flags.add("--evict-after", windowing.evictAfter() ? "" : null);
        flags.add("--out-of-order", spec.outOfOrder() == null ? null : spell(spec.outOfOrder()));
        flags.add("--lateness", windowing.lateness().isZero() ? null : spell(windowing.lateness()));
        flags.add("--late-output", nameOf(spec.output().lateFile()));
        flags.add("--output", nameOf(spec.output().file()));
        flags.add(
                "--format",
                switch (spec.output().format()) {
                    case CSV -> "csv";
                    case JSONL -> "jsonl";
                    case TABLE -> "table";
                });
        return flags.text.toString();
    }

    private void add(String flag, @Nullable String value) {
        if (value != null) {
            text.append(flag).append(value.isEmpty() ? "" : " ");
            text.append(value.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r"));
            text.append('\n');
        }
    }

    /** Without its folder, so that a run can be moved. Its content tells it from another file of that name. */
    private static @Nullable String nameOf(@Nullable String file) {
        return file == null || file.equals(RunSpec.STANDARD_STREAM)
                ? null
                : String.valueOf(Path.of(file).getFileName());
    }

    private static String spell(AggSpec aggregate) {
        return aggregate.kind().word() + (aggregate.column().isEmpty() ? "" : ":" + aggregate.column());
    }

    private static String spell(WindowSpec window) {
        if (window instanceof WindowSpec.Fixed fixed) {
            return fixed.size().equals(fixed.slide())
                    ? "tumbling:" + spell(fixed.size())
                    : "sliding:" + spell(fixed.size()) + "/" + spell(fixed.slide());
        }
        if (window instanceof WindowSpec.Session session) {
            return "session:" + spell(session.gap());
        }
        if (window instanceof WindowSpec.SlidingCount count) {
            return "count:" + count.size() + "/" + count.slide();
        }
        return window instanceof WindowSpec.Count count ? "count:" + count.size() : "global";
    }

    private static @Nullable String spell(@Nullable Rule rule, String timeKind) {
        if (rule instanceof Rule.Count count) {
            return "count:" + count.rows();
        }
        if (rule instanceof Rule.Time time) {
            return timeKind + spell(time.span());
        }
        return rule instanceof Rule.Delta delta ? "delta:" + delta.column() + "/" + delta.threshold() : null;
    }

    private static String spell(Duration duration) {
        long millis = duration.toMillis();
        long[] units = {86_400_000, 3_600_000, 60_000, 1000};
        for (int i = 0; i < units.length; i++) {
            if (millis != 0 && millis % units[i] == 0) {
                return millis / units[i] + "dhms".substring(i, i + 1);
            }
        }
        return millis + "ms";
    }

    /**
     * Puts a refusal for other flags into the command's terms, and returns any other as it is. The library shows the
     * stored uid only in its message, in quotes.
     */
    public static RuntimeException explain(CheckpointException e, RunSpec spec) {
        String own = of(spec);
        String message = String.valueOf(e.getMessage());
        int from = message.indexOf(FIRST_LINE);
        int to = message.indexOf("\n\"", from);
        if (from < 0 || to < 0 || !message.substring(to).contains(own)) {
            return e;
        }
        String folder = Objects.requireNonNull(spec.durability().checkpointDir());
        return new UsageException(Position.refusal(
                folder, differences(byFlag(message.substring(from, to)), byFlag(own)), "Give the same flags"));
    }

    private static Map<String, List<String>> byFlag(String text) {
        Map<String, List<String>> lines = new LinkedHashMap<>();
        text.lines()
                .skip(1)
                .forEach(line -> lines.computeIfAbsent(line.split(" ", 2)[0], flag -> new ArrayList<>())
                        .add(line));
        return lines;
    }

    private static String differences(Map<String, List<String>> stored, Map<String, List<String>> own) {
        var flags = new LinkedHashSet<>(stored.keySet());
        flags.addAll(own.keySet());
        return flags.stream()
                .filter(flag -> !Objects.equals(stored.get(flag), own.get(flag)))
                .map(flag -> "that run had " + show(flag, stored) + ", and this one has " + show(flag, own))
                .collect(joining("; "));
    }

    private static String show(String flag, Map<String, List<String>> lines) {
        return String.join(" ", lines.getOrDefault(flag, List.of("no " + flag)));
    }
}
