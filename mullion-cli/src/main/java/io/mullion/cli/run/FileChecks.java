package io.mullion.cli.run;

import static io.mullion.table.spec.InputSpec.STANDARD_STREAM;

import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.Topic;
import io.mullion.table.error.UsageException;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.OutputFormat;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Refuses, before anything is read or written, files that cannot work and outputs that would destroy an input. */
final class FileChecks {
    private FileChecks() {}

    static void check(RunSpec spec) {
        checkParquet(spec);
        List<String> inputs = RunFiles.inputFiles(spec);
        if (Collections.frequency(inputs, STANDARD_STREAM) > 1) {
            throw new UsageException("Standard input can be read only once. Give - once.");
        }
        List<String> kept = new ArrayList<>();
        for (String input : inputs) {
            kept.addAll(RunFiles.readsGrowingFiles(spec) ? InputNames.filesOf(input, spec) : List.of(input));
        }
        // A job that has run before may find its file between being renamed and being created again.
        String checkpoints = spec.durability().checkpointDir();
        boolean mayBeAway =
                spec.source().hasGrowingFiles() && checkpoints != null && new File(checkpoints).isDirectory();
        kept.stream().filter(file -> !mayBeAway || new File(file).exists()).forEach(FileChecks::checkInput);
        if (spec.source().kafkaConfig() != null) {
            kept.add(spec.source().kafkaConfig());
        }
        Map<String, String> outputs = RunFiles.outputFiles(spec);
        outputs.forEach((option, file) -> {
            if (!option.startsWith("--output") && (file.equals(STANDARD_STREAM) || Topic.is(file))) {
                throw new UsageException(option + " cannot go to standard output or to a topic. Name a file.");
            }
            checkOutput(option, file, kept);
            outputs.forEach((other, otherFile) -> {
                if (!other.equals(option)
                        && RunFiles.isSameFile(RunFiles.outputPath(file), RunFiles.outputPath(otherFile))) {
                    throw new UsageException(
                            option + " and " + other + " would both go to " + otherFile + ". Give each its own file.");
                }
            });
        });
        FolderChecks.check(spec);
    }

    private static void checkParquet(RunSpec spec) {
        if (spec.input().dialect().format() == Dialect.Format.PARQUET
                && (spec.source().topic() != null || RunFiles.readsGrowingFiles(spec))) {
            throw new UsageException("--input-format parquet is for whole files, so it does not apply"
                    + " to a topic, --follow or --once. Leave one of them out.");
        }
        if (spec.output().format() == OutputFormat.PARQUET && spec.durability().checkpointDir() != null) {
            throw new UsageException("A Parquet file cannot be continued after a stop, so it"
                    + " cannot be the output of a run with --checkpoint-dir."
                    + " Leave --checkpoint-dir out, or write --format csv or jsonl and convert the finished file.");
        }
    }

    private static void checkInput(String file) {
        if (file.equals(STANDARD_STREAM)) {
            return;
        }
        Path path = RunFiles.path(file);
        if (file.isEmpty() || !Files.exists(path)) {
            throw new UsageException(
                    "Cannot read " + file + ": there is no such file. Check its name and the working directory.");
        }
        if (!Files.isReadable(path)) {
            throw new UsageException(
                    "Cannot read " + file + ": permission denied. Make the file readable for this user.");
        }
    }

    private static void checkOutput(String option, String file, List<String> inputs) {
        boolean standard = file.equals(STANDARD_STREAM);
        Path path = RunFiles.outputPath(file);
        for (String input : inputs) {
            if (RunFiles.isSameFile(path, RunFiles.inputPath(input))) {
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
}
