package io.mullion.cli.resume;

import static java.util.stream.Collectors.joining;

import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.checkpoint.CheckpointInfo;
import io.mullion.cli.error.UsageException;
import io.mullion.cli.spec.Durations;
import io.mullion.cli.spec.Rule;
import io.mullion.cli.spec.RunOptions;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.Topic;
import io.mullion.cli.spec.WatermarkSpec;
import io.mullion.cli.spec.WindowingSpec;
import io.mullion.state.CheckpointException;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * The flags that decide the results, a line for each, in one spelling. They are the window's uid, so the library refuses
 * another run's checkpoint before it reads any state.
 *
 * <p>Checkpoints hold this text, so it may not change. A new flag must leave no line while it has its default.
 */
public final class StoredFlags {
    private static final String FIRST_LINE = "mullion run\n";
    private static final String CURE = "Give the same flags";

    private final StringBuilder text = new StringBuilder(FIRST_LINE);

    private StoredFlags() {}

    public static String of(RunSpec spec) {
        var flags = new StoredFlags();
        WindowingSpec windowing = spec.windowing();
        spec.input().describe(flags::add);
        Topic topic = spec.source().topic();
        flags.add("topic", topic == null ? null : topic.name());
        flags.add("--until-end", spec.source().untilEnd() ? "" : null);
        flags.add("--processing-time", windowing.processingTime() ? "" : null);
        flags.add("--window", windowing.window().spelling());
        spec.aggregates().forEach(aggregate -> flags.add("--agg", aggregate.spelling()));
        flags.add("--offset", windowing.offset().isZero() ? null : spell(windowing.offset()));
        flags.add(
                "--week-start",
                windowing.weekStart() == DayOfWeek.MONDAY
                        ? null
                        : windowing.weekStart().name().substring(0, 3).toLowerCase(Locale.ROOT));
        flags.add("--early", spell(windowing.early(), ""));
        flags.add("--trigger", spell(windowing.trigger(), "every:"));
        flags.add("--purge", windowing.purge() ? "" : null);
        flags.add("--evict", spell(windowing.evictor(), "time:"));
        flags.add("--evict-after", windowing.evictAfter() ? "" : null);
        flags.add("--flush", windowing.flush() ? "" : null);
        flags.add("--fill", windowing.fill() ? "" : null);
        // It is the cure for a gap that is too long to fill, so a stream must be able to resume with it.
        flags.add("--expire", windowing.fill() && spec.source().isEndless() ? null : spell(windowing.expiry()));
        flags.add("--top", windowing.top() == 0 ? null : Integer.toString(windowing.top()));
        WatermarkSpec watermarks = spec.watermarks();
        if (watermarks != null) {
            flags.add("--out-of-order", spell(watermarks.outOfOrder()));
            flags.add("--idle", spell(watermarks.idle()));
            flags.add("--max-jump", spell(watermarks.maxJump()));
        }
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
        flags.add("--raw-text", spec.output().rawText() ? "" : null);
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
        Topic topic = file == null ? null : Topic.parse(file);
        if (topic != null) {
            return "topic " + topic.name();
        }
        return file == null || file.equals(RunSpec.STANDARD_STREAM)
                ? null
                : String.valueOf(Path.of(file).getFileName());
    }

    private static @Nullable String spell(@Nullable Rule rule, String timeKind) {
        if (rule instanceof Rule.Count count) {
            return "count:" + count.rows();
        }
        if (rule instanceof Rule.Time time) {
            return timeKind + Durations.spell(time.span());
        }
        return rule instanceof Rule.Delta delta ? "delta:" + delta.column() + "/" + delta.threshold() : null;
    }

    private static @Nullable String spell(@Nullable Duration duration) {
        return duration == null ? null : Durations.spell(duration);
    }

    /** Returns those in a checkpoint, or null if no run took it. */
    public static @Nullable String in(CheckpointInfo checkpoint) {
        String uid = checkpoint.definitions().isEmpty()
                ? ""
                : checkpoint.definitions().get(0).getOrDefault("uid", "");
        return uid.startsWith('"' + FIRST_LINE) ? uid.substring(1, uid.length() - 1) : null;
    }

    /** Returns a run with the same windows as the one that stored these. Its input and outputs are only stand-ins. */
    public static RunSpec parse(String stored) {
        String input = RunSpec.STANDARD_STREAM;
        List<String> arguments = new ArrayList<>();
        for (String line : stored.substring(FIRST_LINE.length()).split("\n", 0)) {
            String[] words = line.split(" ", 2);
            if (words[0].equals("topic")) {
                input = "kafka://localhost:9092/" + words[1];
            } else if (!words[0].endsWith("output")) {
                arguments.add(words.length == 1 ? line : words[0] + "=" + words[1].translateEscapes());
            }
        }
        arguments.add(input);
        var options = new RunOptions();
        new CommandLine(options)
                .setExpandAtFiles(false)
                .setAllowOptionsAsOptionParameters(true)
                .parseArgs(arguments.toArray(String[]::new));
        return options.toSpec(false, false);
    }

    /** Puts the refusal of a checkpoint with other flags into the command's terms, and returns any other as it is. */
    public static RuntimeException explain(CheckpointException e, RunSpec spec) {
        String folder = Objects.requireNonNull(spec.durability().checkpointDir());
        String stored;
        try {
            stored = in(CheckpointFolder.newest(Path.of(folder)));
        } catch (CheckpointException unreadable) {
            return e;
        }
        String own = of(spec);
        return stored == null || stored.equals(own)
                ? e
                : new UsageException(RunPosition.refusal(folder, differences(byFlag(stored), byFlag(own)), CURE));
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
