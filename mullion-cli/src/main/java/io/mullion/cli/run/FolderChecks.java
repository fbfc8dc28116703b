package io.mullion.cli.run;

import static io.mullion.table.spec.InputSpec.STANDARD_STREAM;

import io.mullion.cli.spec.RunSpec;
import io.mullion.table.error.UsageException;
import io.mullion.table.source.GrowingRows;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** Refuses a checkpoint or state folder whose emptying would take other files of the run with it. */
final class FolderChecks {
    private final String option;
    private final String folder;
    private final Path owned;

    private FolderChecks(String option, String folder, String subfolder) {
        if (folder.isEmpty() || folder.equals(STANDARD_STREAM)) {
            throw new UsageException(option + " needs the name of a folder. Give one.");
        }
        Path path = RunFiles.real(folder);
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw new UsageException(option + " " + folder + " is a file. Name a folder.");
        }
        this.option = option;
        this.folder = folder;
        this.owned = RunFiles.real(path.resolve(subfolder));
    }

    static void check(RunSpec spec) {
        String checkpoints = spec.durability().checkpointDir();
        String state = spec.durability().stateDir();
        if (checkpoints != null) {
            RunFiles.inputFiles(spec).forEach(FolderChecks::requireReplayable);
            new FolderChecks("--checkpoint-dir", checkpoints, "").requireApart(spec);
        }
        if (state != null) {
            var checks = new FolderChecks("--state-dir", state, RunFiles.STATE_SUBFOLDER);
            checks.requireApart(spec);
            if (checkpoints != null && RunFiles.real(checkpoints).startsWith(checks.owned)) {
                throw checks.overlap("--checkpoint-dir", checkpoints);
            }
        }
    }

    private static void requireReplayable(String input) {
        boolean standard = input.equals(STANDARD_STREAM);
        if (GrowingRows.isPipe(input)) {
            throw new UsageException("--checkpoint-dir needs inputs that can be read again after a crash, and "
                    + (standard ? "standard input" : input)
                    + " cannot. Save the rows to a file and name that, or leave --checkpoint-dir out.");
        }
    }

    private void requireApart(RunSpec spec) {
        for (String input : RunFiles.inputFiles(spec)) {
            // This folder may lie inside one that is an input, but not the reverse.
            if (!input.equals(STANDARD_STREAM)
                    && new File(input).exists()
                    && RunFiles.real(input).startsWith(owned)) {
                throw overlap("the input", input);
            }
        }
        RunFiles.outputFiles(spec).forEach(this::requireApart);
    }

    private void requireApart(String role, String file) {
        if (file.equals(STANDARD_STREAM)) {
            return;
        }
        // An output that does not exist yet may also lie on the way to the folder.
        if (RunFiles.real(file).startsWith(owned) || owned.startsWith(RunFiles.real(file))) {
            throw overlap(role, file);
        }
    }

    private UsageException overlap(String role, String other) {
        return new UsageException(option + " " + folder + " overlaps " + role + " " + other + ". Give " + option
                + " a folder of its own, since the run deletes files there.");
    }
}
