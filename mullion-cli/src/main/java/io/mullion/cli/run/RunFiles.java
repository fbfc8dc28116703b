package io.mullion.cli.run;

import static io.mullion.table.spec.InputSpec.STANDARD_STREAM;

import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.Topic;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.output.Destination;
import io.mullion.table.output.Draft;
import io.mullion.table.source.GrowingRows;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which files and folders a run reads and writes, and where their names lead. */
final class RunFiles {
    /** The only part of the state folder that the back end touches. */
    static final String STATE_SUBFOLDER = "mullion-state";

    private RunFiles() {}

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
            // The report is written in one go at the end, so it has a draft even in a run with checkpoints.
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
                || !spec.input().files().stream().map(RunFiles::inputPath).allMatch(Files::isRegularFile);
    }

    static Path outputPath(String file) {
        return file.equals(STANDARD_STREAM)
                ? Path.of("/dev/stdout")
                : path(file).toAbsolutePath();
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

    static Path inputPath(String file) {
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

    /** Returns the folders that a run fills, as they are named and where links lead. */
    static List<Path> ownFolders(RunSpec spec) {
        String checkpoints = spec.durability().checkpointDir();
        String state = spec.durability().stateDir();
        return Stream.of(checkpoints, state == null ? null : state + File.separator + STATE_SUBFOLDER)
                .filter(folder -> folder != null && !folder.isEmpty())
                .flatMap(folder -> Stream.of(path(folder).toAbsolutePath().normalize(), real(folder)))
                .toList();
    }

    static Path real(String file) {
        return real(path(file).toAbsolutePath());
    }

    /** Follows links as far as the path exists. */
    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            Path parent = path.getParent();
            return parent == null
                    ? path
                    : real(parent).resolve(path.getFileName()).normalize();
        }
    }
}
