package io.mullion.cli.run;

import static io.mullion.table.spec.InputSpec.STANDARD_STREAM;

import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.Topic;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.output.Destination;
import io.mullion.table.output.Draft;
import io.mullion.table.source.GrowingRows;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.OutputFormat;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Refuses, before anything is read or written, files that cannot work and outputs that would destroy an input. */
final class FileChecks {
    private FileChecks() {}

    static void check(RunSpec spec) {
        checkParquet(spec);
        List<String> inputs = inputFiles(spec);
        if (Collections.frequency(inputs, STANDARD_STREAM) > 1) {
            throw new UsageException("Standard input can be read only once. Give - once.");
        }
        List<String> kept = new ArrayList<>();
        for (String input : inputs) {
            kept.addAll(FileChecks.readsGrowingFiles(spec) ? InputNames.filesOf(input, spec) : List.of(input));
        }
        // A job that has run before may find its file between being renamed and being created again.
        String checkpoints = spec.durability().checkpointDir();
        boolean mayBeAway =
                spec.source().hasGrowingFiles() && checkpoints != null && new File(checkpoints).isDirectory();
        kept.stream().filter(file -> !mayBeAway || new File(file).exists()).forEach(FileChecks::checkInput);
        if (spec.source().kafkaConfig() != null) {
            kept.add(spec.source().kafkaConfig());
        }
        Map<String, String> outputs = outputFiles(spec);
        outputs.forEach((option, file) -> {
            if (!option.startsWith("--output") && (file.equals(STANDARD_STREAM) || Topic.is(file))) {
                throw new UsageException(option + " needs a file of its own. Name one.");
            }
            checkOutput(option, file, kept);
            outputs.forEach((other, otherFile) -> {
                if (!other.equals(option) && isSameFile(outputPath(file), outputPath(otherFile))) {
                    throw new UsageException(
                            option + " and " + other + " would both go to " + otherFile + ". Give each its own file.");
                }
            });
        });
        FolderChecks.check(spec);
    }

    private static void checkParquet(RunSpec spec) {
        if (spec.input().dialect().format() == Dialect.Format.PARQUET
                && (spec.source().topic() != null || readsGrowingFiles(spec))) {
            throw new UsageException(
                    "--input-format parquet is for whole files, so it does not apply to a topic, --follow or --once. Leave one of them out.");
        }
        if (spec.output().format() == OutputFormat.PARQUET && spec.durability().checkpointDir() != null) {
            throw new UsageException(
                    "A Parquet file cannot be continued after a stop, so it cannot be the output of a run with --checkpoint-dir."
                            + " Leave that out, or write --format csv or jsonl and convert the finished file.");
        }
    }

    /** To follow a pipe is just to read it. */
    static boolean readsGrowingFiles(RunSpec spec) {
        List<String> inputs = spec.input().files();
        return spec.source().hasGrowingFiles() && !GrowingRows.isPipe(inputs.get(inputs.size() - 1));
    }

    static List<String> inputFiles(RunSpec spec) {
        return spec.source().topic() == null ? spec.input().files() : List.of();
    }

    /** The files that a run writes, with their drafts, by their options. */
    static Map<String, String> outputFiles(RunSpec spec) {
        Map<String, String> named = new LinkedHashMap<>();
        if (!Topic.is(spec.output().file())) {
            named.put("--output", spec.output().file());
        }
        named.putAll(sideFiles(spec));
        Map<String, String> files = new LinkedHashMap<>();
        named.forEach((option, file) -> {
            files.put(option, file);
            // The report is written at once, and so is a draft with checkpoints too.
            if (!Topic.is(file)
                    && !Destination.isStream(path(file).toString())
                    && (option.equals("--report") || OutputTargets.isDraft(spec, file))) {
                files.put(option + "'s draft", Draft.partialOf(file).toString());
            }
        });
        return files;
    }

    /** The files that a run writes beside its results, by their options. */
    static Map<String, String> sideFiles(RunSpec spec) {
        Map<String, String> files = new LinkedHashMap<>();
        if (spec.output().lateFile() != null) {
            files.put("--late-output", spec.output().lateFile());
        }
        if (spec.input().badRows() != null) {
            files.put("--bad-rows", spec.input().badRows());
        }
        if (spec.watch().report() != null) {
            files.put("--report", spec.watch().report());
        }
        return files;
    }

    /** Whether rows may trickle in, so that someone may be waiting for each result. */
    static boolean hasLiveInput(RunSpec spec) {
        return spec.source().topic() != null
                || spec.source().isEndless()
                || !spec.input().files().stream().map(FileChecks::inputPath).allMatch(Files::isRegularFile);
    }

    private static Path outputPath(String file) {
        return file.equals(STANDARD_STREAM)
                ? Path.of("/dev/stdout")
                : path(file).toAbsolutePath();
    }

    private static void checkInput(String file) {
        if (file.equals(STANDARD_STREAM)) {
            return;
        }
        Path path = path(file);
        if (file.isEmpty() || !Files.exists(path)) {
            throw new UsageException("Cannot read " + file + ": there is no such file.");
        }
        if (!Files.isReadable(path)) {
            throw new UsageException("Cannot read " + file + ": permission denied.");
        }
    }

    private static void checkOutput(String option, String file, List<String> inputs) {
        boolean standard = file.equals(STANDARD_STREAM);
        Path path = outputPath(file);
        for (String input : inputs) {
            if (isSameFile(path, inputPath(input))) {
                throw new UsageException((standard ? "Standard output" : option + " " + file)
                        + " is also an input, which would be overwritten. Write to another file.");
            }
        }
        if (standard) {
            return;
        }
        Path folder = path.getParent();
        if (folder == null || Files.isDirectory(path)) {
            throw new UsageException(option + " " + file + " is a folder. Name a file in it.");
        }
        if (!Files.isDirectory(folder)) {
            throw new UsageException(option + " " + file + ": its folder does not exist. Create it first.");
        }
        if (!Files.isWritable(Files.exists(path) ? path : folder)) {
            throw new UsageException(option + " " + file + ": permission denied. Write somewhere else.");
        }
    }

    /** Devices do not count: a terminal or {@code /dev/null} may serve twice. */
    static boolean isSameFile(Path a, Path b) {
        try {
            if (Files.exists(a) || Files.exists(b)) {
                return Files.isRegularFile(a) && Files.isRegularFile(b) && Files.isSameFile(a, b);
            }
            return a.getFileName().equals(b.getFileName())
                    && Files.isSameFile(
                            a.toAbsolutePath().getParent(), b.toAbsolutePath().getParent());
        } catch (IOException e) {
            // Opening the file will report this better.
            return false;
        }
    }

    private static Path inputPath(String file) {
        return file.equals(STANDARD_STREAM) ? Path.of("/dev/stdin") : path(file);
    }

    static Path path(String file) {
        try {
            return Path.of(file);
        } catch (InvalidPathException e) {
            throw new UsageException(Text.quote(file) + " cannot be a file name here. For names beyond ASCII,"
                    + " use a UTF-8 locale, such as LC_ALL=C.UTF-8.");
        }
    }
}
