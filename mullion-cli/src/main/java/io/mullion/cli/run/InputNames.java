package io.mullion.cli.run;

import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.Topic;
import io.mullion.connect.file.FileSource;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.spec.InputSpec;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Turns the folders and globs among a run's inputs into files, without those that the run itself writes. */
final class InputNames {
    private InputNames() {}

    /** Returns the run with files in their place, unless files that appear later count too. */
    static RunSpec expand(RunSpec spec) {
        if (spec.source().topic() != null || RunFiles.readsGrowingFiles(spec)) {
            return spec;
        }
        List<String> files = new ArrayList<>();
        for (String input : spec.input().files()) {
            List<String> found = filesOf(input, spec);
            if (found.isEmpty()) {
                throw new UsageException("Cannot read " + input + ": "
                        + (new File(input).isDirectory()
                                ? "the folder has no file to read. Hidden files, subfolders and the run's own outputs do not count."
                                : "there is no such file, and no file matches that"
                                        + " pattern. Check the name and the working directory."));
            }
            files.addAll(found);
        }
        return spec.reading(List.copyOf(files));
    }

    /** Tells whether an input is a folder or may be a glob. */
    static boolean mayBeSeveral(String input) {
        var file = new File(input);
        return !input.equals(InputSpec.STANDARD_STREAM) && !input.isEmpty() && (!file.exists() || file.isDirectory());
    }

    /** Returns the input itself, unless it is a folder or a glob. */
    static List<String> filesOf(String input, RunSpec spec) {
        return mayBeSeveral(input) ? filesOf(input, ownFiles(spec)) : List.of(input);
    }

    static List<String> filesOf(String input, Predicate<Path> excluded) {
        try {
            // A file that is called - must not pass for standard input.
            return FileSource.of(List.of(input)).excluding(excluded).listFiles().stream()
                    .map(path -> path.toString().equals(InputSpec.STANDARD_STREAM) ? "./-" : path.toString())
                    .toList();
        } catch (InvalidPathException | NoSuchFileException e) {
            // The check of the file says so.
            return List.of(input);
        } catch (IOException e) {
            throw new UsageException("Cannot read " + input + ": " + Text.reason(e) + ".");
        }
    }

    static Predicate<Path> ownFiles(RunSpec spec) {
        List<String> names = new ArrayList<>(List.of("/dev/stdout", "/dev/stderr"));
        for (String output : RunFiles.outputFiles(spec).values()) {
            if (!output.equals(InputSpec.STANDARD_STREAM) && !Topic.is(output)) {
                names.addAll(List.of(output, output + ".partial"));
            }
        }
        if (spec.source().kafkaConfig() != null) {
            names.add(spec.source().kafkaConfig());
        }
        Set<Path> files = names.stream().map(RunFiles::real).collect(Collectors.toSet());
        Set<Path> lastNames = files.stream().map(Path::getFileName).collect(Collectors.toSet());
        List<Path> folders = RunFiles.ownFolders(spec);
        // Links are followed only where the last name fits, since a followed folder is listed many times a second.
        return path -> folders.stream().anyMatch(path::startsWith)
                || (lastNames.contains(path.getFileName()) && files.contains(RunFiles.real(path)));
    }
}
