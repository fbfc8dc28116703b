package io.mullion.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.Topic;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.output.Destination;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an output from replacing a file of an input folder or glob. Such an output is left out of the input, so it must be
 * new, or the job's own. A job names its own in the checkpoint folder before it writes them. A checkpoint would come too
 * late for that, since a run may fail before its first.
 */
final class OutputClaims {
    private static final String FILE = "outputs";

    /** Null without checkpoints. */
    private final @Nullable Path file;

    /** Each output, by its line in that file. A line leaves out the output's folder, so that a job can be moved. */
    private final Map<String, String> outputs = new LinkedHashMap<>();

    private final RunSpec spec;
    private final List<String> folders;

    /** @param spec has its folders and globs as they were given */
    OutputClaims(RunSpec spec) {
        String checkpoints = spec.durability().checkpointDir();
        this.spec = spec;
        this.file = checkpoints == null ? null : RunFiles.path(checkpoints).resolve(FILE);
        this.folders = RunFiles.inputFiles(spec).stream()
                .filter(InputNames::mayBeSeveral)
                .toList();
        Map<String, String> named = new LinkedHashMap<>(RunFiles.sideFiles(spec));
        named.put("--output", spec.output().file());
        named.forEach((option, name) -> {
            if (!folders.isEmpty() && !Topic.is(name) && !Destination.isStream(name)) {
                outputs.put(option + " " + Text.escape(new File(name).getName()), name);
            }
        });
    }

    /** Refuses an output that has text, would otherwise be an input, and is not the job's own. */
    void check() {
        List<String> claimed = outputs.isEmpty() ? List.of() : claimed();
        outputs.forEach((claim, name) -> {
            if (!claimed.contains(claim) && new File(name).length() > 0) {
                folders.forEach(input -> requireApart(claim.substring(0, claim.indexOf(' ')), name, input));
            }
        });
    }

    private void requireApart(String option, String name, String input) {
        List<Path> own = RunFiles.ownFolders(spec);
        Path output = RunFiles.path(name);
        for (String found : InputNames.filesOf(input, path -> own.stream().anyMatch(path::startsWith))) {
            if (RunFiles.isSameFile(output, RunFiles.path(found))) {
                throw new UsageException(option + " " + name + " is among the files of " + input
                        + ", and would be overwritten. Write to another folder, or delete"
                        + " the file if it is only the output of an earlier run.");
            }
        }
    }

    private List<String> claimed() {
        try {
            return file == null
                    ? List.of()
                    : new String(Files.readAllBytes(file), UTF_8).lines().toList();
        } catch (NoSuchFileException none) {
            return List.of();
        } catch (IOException e) {
            throw new UsageException("Cannot read " + file + ": " + Text.reason(e) + ".");
        }
    }

    /** To be called when the run has its checkpoint folder, and has yet to write. It only ever adds lines. */
    void store() {
        if (file == null || outputs.isEmpty()) {
            return;
        }
        List<String> claimed = claimed();
        try {
            for (String claim : outputs.keySet()) {
                if (!claimed.contains(claim)) {
                    // A crash may have left half a line.
                    Files.writeString(
                            file,
                            "\n" + claim,
                            StandardOpenOption.CREATE,
                            StandardOpenOption.APPEND,
                            StandardOpenOption.SYNC);
                }
            }
        } catch (IOException e) {
            throw new DataException("Cannot write " + file + ": " + Text.reason(e) + ".", e);
        }
    }
}
