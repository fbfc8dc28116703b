package io.mullion.cli.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.Inspection;
import io.mullion.Job;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.checkpoint.CheckpointInfo;
import io.mullion.cli.resume.JobPosition;
import io.mullion.cli.resume.StoredFlags;
import io.mullion.cli.resume.Version1Position;
import io.mullion.cli.run.ReadOnlyJob;
import io.mullion.cli.spec.InspectOptions;
import io.mullion.cli.spec.KeyValues;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.watch.TimeDisplay;
import io.mullion.state.CheckpointException;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.row.Key;
import io.mullion.table.sort.SpillSpace;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code mullion inspect}: what the newest checkpoint in a folder holds. A run may be using the folder. */
public final class Inspect {
    private static final int MOST_WINDOWS = 10_000;
    private static final int ATTEMPTS = 5;

    private final InspectOptions options;
    private final CheckpointInfo checkpoint;
    private final SectionPrinter out;

    private Inspect(InspectOptions options, OutputStream out) {
        this.options = options;
        this.checkpoint = CheckpointFolder.newest(options.folder());
        this.out = new SectionPrinter(new PrintStream(out, true, UTF_8));
    }

    public static void execute(InspectOptions options, OutputStream out, SpillSpace spill) {
        // A run that goes on may delete a checkpoint while it is read. Nothing has been printed by then.
        for (int attempt = 1; ; attempt++) {
            try {
                show(options, out, spill);
                return;
            } catch (CheckpointException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private static void show(InspectOptions options, OutputStream out, SpillSpace spill) {
        var inspect = new Inspect(options, out);
        StoredFlags flags = StoredFlags.in(inspect.checkpoint);
        if (flags == null) {
            inspect.showLibraryJob();
        } else {
            inspect.showRun(flags, spill);
        }
    }

    private void showLibraryJob() {
        String cure = "Only the job's own classes can read its keys. To see them, start the job's pipeline in"
                + " Java with CheckpointFolder.readOnly, and call inspect() or openWindows(key).";
        if (!options.key().isEmpty()) {
            throw new UsageException(checkpoint.file() + " was not taken by mullion run. " + cure);
        }
        out.print(
                "Checkpoint",
                List.of(
                        origin(ZoneOffset.UTC),
                        "A library job took it, after " + Text.count(checkpoint.elements(), "element") + ".",
                        cure));
        checkpoint.definitions().forEach(definition -> out.print("Window", pairs(definition)));
        if (!checkpoint.position().isEmpty()) {
            out.print("Position", pairs(checkpoint.position()));
        }
    }

    private static List<String> pairs(Map<String, String> pairs) {
        return pairs.entrySet().stream()
                .map(pair -> Text.escape(pair.getKey() + ": " + pair.getValue()))
                .toList();
    }

    private String origin(ZoneId zone) {
        return Text.escape(checkpoint.file().toString()) + ", taken at "
                + new TimeDisplay(zone).time(checkpoint.takenAt().getEpochSecond() * 1000) + ".";
    }

    private void showRun(StoredFlags flags, SpillSpace spill) {
        RunSpec spec = flags.toSpec();
        Key key = options.key().isEmpty()
                ? null
                : KeyValues.parse("--key", options.key(), spec.input().columns().keys());
        ReadOnlyJob.open(
                spec, flags.uid(), JobPosition.ofInput(checkpoint.position()), options.folder(), spill, job -> {
                    var position = new RunPosition(Version1Position.of(job, spec));
                    out.print(
                            "Checkpoint",
                            List.of(
                                    job.stats().elements() == checkpoint.elements()
                                                    && job.position().equals(checkpoint.position())
                                            ? origin(spec.output().zone())
                                            : "The run has moved on. This is the checkpoint that followed "
                                                    + origin(spec.output().zone()),
                                    Text.escape("The run's flags: " + String.join(" ", flags.lines())),
                                    Text.count(job.stats().elements(), "row") + " so far, "
                                            + Text.number(job.stats().lateElements()) + " of them late."
                                            + (JobPosition.isFinished(job.position())
                                                    ? " The run has finished."
                                                    : "")));
                    Inspection.DefinitionState windows =
                            job.inspect().definitions().get(0);
                    out.print("Watermark", WatermarkSection.lines(spec, windows.watermark(), position));
                    if (key == null) {
                        out.print("State", state(spec, windows));
                    } else {
                        out.print("Windows of " + Text.quote(key.toString()), windows(spec, job, windows.name(), key));
                    }
                });
    }

    private static List<String> state(RunSpec spec, Inspection.DefinitionState windows) {
        List<String> lines = new ArrayList<>();
        lines.add(Text.count(windows.liveKeys(), "live key") + ", " + Text.count(windows.openWindows(), "open window")
                + ".");
        if (windows.liveKeys() > 0) {
            var table = new TextTable();
            table.add("largest keys", "windows", "buffered rows", "other bytes");
            for (Inspection.LargeKey key : windows.largestKeys()) {
                table.add(
                        columns((Key) key.key()),
                        Text.number(key.windows()),
                        Text.number(key.bufferedElements()),
                        Text.number(key.bytes()));
            }
            lines.add("");
            lines.addAll(table.lines());
            lines.add("");
            lines.add("Add --key " + (spec.input().columns().keys().isEmpty() ? "\"\"" : "VALUE")
                    + " to see what each window of a key waits for.");
        }
        return lines;
    }

    /** Each in its own quotes, since {@code --key} takes them one by one. */
    private static String columns(Key key) {
        return key.size() == 0
                ? Text.quote("")
                : Text.list(IntStream.range(0, key.size()).mapToObj(key::part).toList());
    }

    private static List<String> windows(RunSpec spec, Job job, String definition, Key key) {
        var times = new TimeDisplay(spec.output().zone());
        List<String> lines = job.openWindows(key, spec.output().zone(), MOST_WINDOWS).stream()
                .filter(window -> window.definition().equals(definition))
                .map(window -> times.window(window.window()) + " " + window.waitsFor())
                .collect(Collectors.toCollection(ArrayList::new));
        if (lines.isEmpty()) {
            lines.add("No window is open. The key has had no row, or all its windows have closed.");
        } else if (lines.size() >= MOST_WINDOWS) {
            lines.add("Only the first " + Text.number(MOST_WINDOWS) + " windows are listed.");
        }
        return lines;
    }
}
