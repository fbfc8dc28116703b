package io.mullion.cli.resume;

import static java.util.stream.Collectors.joining;

import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.checkpoint.CheckpointInfo;
import io.mullion.cli.spec.Durations;
import io.mullion.cli.spec.Rule;
import io.mullion.cli.spec.RunOptions;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.Topic;
import io.mullion.cli.spec.WatermarkSpec;
import io.mullion.cli.spec.WindowingSpec;
import io.mullion.state.CheckpointException;
import io.mullion.table.error.UsageException;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.Doubles;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RulesVersion;
import java.nio.file.InvalidPathException;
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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * The flags that decide the results, in one spelling. A checkpoint has them in its position. They also make up the
 * window's uid, so that the library refuses another run's checkpoint before it reads any state.
 *
 * <p>No spelling may change, and a new flag must be left out while it has its default.
 */
public final class StoredFlags {
    private static final String FIRST_LINE = "mullion run\n";
    private static final String RULES = "rules";

    /** One stored flag stands for both, since a job on files may switch between them. */
    private static final String GROWING = "--follow or --once";

    /** The value of a switch is empty. */
    private record Flag(String name, String value) {
        /** Returns one line. */
        @Override
        public String toString() {
            return value.isEmpty()
                    ? name
                    : name + " "
                            + value.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
        }
    }

    private final List<Flag> all = new ArrayList<>();

    private final RulesVersion rules;

    private StoredFlags(RulesVersion rules) {
        this.rules = rules;
    }

    public static StoredFlags of(RunSpec spec) {
        var flags = new StoredFlags(spec.rules());
        WindowingSpec windowing = spec.windowing();
        spec.input().describe(flags::add);
        Topic topic = spec.source().topic();
        flags.add("topic", topic == null ? null : topic.name());
        flags.add("--until-end", spec.source().untilEnd() ? "" : null);
        flags.add(GROWING, spec.source().hasGrowingFiles() ? "" : null);
        flags.add("--processing-time", windowing.processingTime() ? "" : null);
        flags.add("--window", windowing.window().spelling());
        spec.results().flags().forEach(flag -> flags.add(flag.flag(), flag.value()));
        flags.add("--exclude-present", windowing.excludesPresent() ? "" : null);
        flags.add("--exact", spec.exact() ? "" : null);
        flags.add("--offset", windowing.offset().isZero() ? null : spell(windowing.offset()));
        flags.add(
                "--week-start",
                windowing.weekStart() == DayOfWeek.MONDAY
                        ? null
                        : windowing.weekStart().name().substring(0, 3).toLowerCase(Locale.ROOT));
        flags.add("--early", flags.spell(windowing.early(), ""));
        flags.add("--trigger", flags.spell(windowing.trigger(), "every:"));
        flags.add("--purge", windowing.purge() ? "" : null);
        flags.add("--evict", flags.spell(windowing.evictor(), "time:"));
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
                    case PARQUET -> "parquet";
                });
        flags.add("--raw-text", spec.output().rawText() ? "" : null);
        return flags;
    }

    private void add(String flag, @Nullable String value) {
        if (value != null) {
            all.add(new Flag(flag, value));
        }
    }

    /** Returns each flag with its value, for people. */
    public List<String> lines() {
        return all.stream().map(Flag::toString).toList();
    }

    public String uid() {
        return FIRST_LINE + all.stream().map(flag -> flag + "\n").collect(joining());
    }

    public void save(RunPosition position) {
        position.put(RULES, rules);
        position.putAll("flag", all.stream().map(Flag::name).toList());
        position.putAll("flag-value", all.stream().map(Flag::value).toList());
    }

    /** Without its folder, so that a run can be moved. Its content tells it from another file of that name. */
    private static @Nullable String nameOf(@Nullable String file) {
        Topic topic = file == null ? null : Topic.parse(file);
        if (topic != null) {
            return "topic " + topic.name();
        }
        return file == null || file.equals(InputSpec.STANDARD_STREAM)
                ? null
                : String.valueOf(Path.of(file).getFileName());
    }

    private @Nullable String spell(@Nullable Rule rule, String timeKind) {
        if (rule instanceof Rule.Count count) {
            return "count:" + count.rows();
        }
        if (rule instanceof Rule.Time time) {
            return timeKind + Durations.spell(time.span());
        }
        return rule instanceof Rule.Delta delta
                ? "delta:" + delta.column() + "/" + Doubles.spell(delta.threshold(), rules)
                : null;
    }

    private static @Nullable String spell(@Nullable Duration duration) {
        return duration == null ? null : Durations.spell(duration);
    }

    /** Returns the rules of the run that would be resumed from a folder, or else the newest. */
    public static RulesVersion rulesIn(@Nullable String folder) {
        try {
            return folder == null ? RulesVersion.V2 : rulesOf(CheckpointFolder.newest(Path.of(folder)));
        } catch (CheckpointException | InvalidPathException noCheckpoint) {
            // If the folder is at fault, the start of the job says so.
            return RulesVersion.V2;
        }
    }

    private static RulesVersion rulesOf(CheckpointInfo checkpoint) {
        return Version1Position.is(checkpoint.position())
                        || RulesVersion.V1
                                .name()
                                .equals(JobPosition.ofInput(checkpoint.position())
                                        .toMap()
                                        .get(RULES))
                ? RulesVersion.V1
                : RulesVersion.V2;
    }

    /** Returns the flags in a checkpoint, or null if the command did not take that checkpoint. */
    public static @Nullable StoredFlags in(CheckpointInfo checkpoint) {
        String uid = checkpoint.definitions().isEmpty()
                ? ""
                : checkpoint.definitions().get(0).getOrDefault("uid", "");
        var flags = new StoredFlags(rulesOf(checkpoint));
        Map<String, String> position =
                JobPosition.ofInput(checkpoint.position()).toMap();
        for (int i = 1; position.containsKey("flag." + i); i++) {
            flags.add(Objects.requireNonNull(position.get("flag." + i)), position.get("flag-value." + i));
        }
        if (flags.all.isEmpty() && uid.startsWith('"' + FIRST_LINE)) {
            // Version 1 has them only as the lines of its uid.
            uid.lines()
                    .skip(1)
                    .map(line -> line.split(" ", 2))
                    .takeWhile(words -> !words[0].equals("\""))
                    .forEach(words -> flags.add(words[0], words.length == 1 ? "" : words[1].translateEscapes()));
        }
        // A library job may have any names in its position.
        return uid.equals('"' + flags.uid() + '"') ? flags : null;
    }

    /** Returns a run with the same windows as the one that stored these. Its input and outputs are only stand-ins. */
    public RunSpec toSpec() {
        String input = InputSpec.STANDARD_STREAM;
        List<String> arguments = new ArrayList<>();
        for (Flag flag : all) {
            if (flag.name.equals("topic")) {
                input = "kafka://localhost:9092/" + flag.value;
            } else if (flag.name.equals(GROWING)) {
                arguments.add("--follow");
            } else if (!flag.name.equals("--output") && !flag.name.equals("--late-output")) {
                arguments.add(flag.value.isEmpty() ? flag.name : flag.name + "=" + flag.value);
            }
        }
        arguments.add(input);
        var options = new RunOptions();
        new CommandLine(options)
                .setExpandAtFiles(false)
                .setAllowOptionsAsOptionParameters(true)
                .parseArgs(arguments.toArray(String[]::new));
        return options.toSpec(false, false, rules);
    }

    /** Puts the refusal of a checkpoint with other flags into the command's terms, and returns any other as it is. */
    public static RuntimeException explain(CheckpointException e, RunSpec spec) {
        String folder = Objects.requireNonNull(spec.durability().checkpointDir());
        StoredFlags stored;
        try {
            stored = in(CheckpointFolder.newest(Path.of(folder)));
        } catch (CheckpointException unreadable) {
            return e;
        }
        StoredFlags own = of(spec);
        return stored == null || stored.all.equals(own.all)
                ? e
                : new UsageException("Cannot resume from the checkpoint in " + folder + ": "
                        + differences(stored.byName(), own.byName()) + ". Give the same flags, or delete " + folder
                        + " to start again from the beginning. Starting again replaces the output files, so first move"
                        + " away any that you want to keep.");
    }

    private Map<String, List<String>> byName() {
        return all.stream()
                .collect(Collectors.groupingBy(
                        Flag::name, LinkedHashMap::new, Collectors.mapping(Flag::toString, Collectors.toList())));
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
