package io.mullion.checkpoint;

import io.mullion.checkpoint.internal.folder.OpenFolder;
import io.mullion.checkpoint.internal.folder.ReadOnlyFolder;
import io.mullion.internal.checkpoint.CheckpointHead;
import io.mullion.internal.checkpoint.CheckpointStore;
import io.mullion.internal.checkpoint.StepSignature;
import io.mullion.state.CheckpointException;
import io.mullion.state.CheckpointStorage;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Keeps a job's checkpoints in a folder, which is created if need be. Give the result to {@code
 * JobOptions.withCheckpoints}. One job at a time can use a folder.
 */
public final class CheckpointFolder {
    private static final int KEPT = 3;

    private CheckpointFolder() {}

    /** Keeps the last three checkpoints. */
    public static CheckpointStorage at(Path folder) {
        return at(folder, KEPT);
    }

    /** Keeps the last so many checkpoints. The disk needs room for one more. */
    public static CheckpointStorage at(Path folder, int kept) {
        Objects.requireNonNull(folder, "folder");
        if (kept < 1) {
            throw new IllegalArgumentException("A folder cannot keep " + kept + " checkpoints. Keep at least 1.");
        }
        return new CheckpointStore() {
            @Override
            public Checkpoints open() {
                return OpenFolder.open(folder, kept);
            }

            @Override
            public Optional<Path> folder() {
                return Optional.of(folder);
            }
        };
    }

    /**
     * Lets a job start from the newest checkpoint in a folder that another job may be using, in order to inspect it.
     * Nothing there is locked or changed, and the job takes no checkpoint. It does not start if there is none, or if the
     * other job deletes that one meanwhile.
     */
    public static CheckpointStorage readOnly(Path folder) {
        Objects.requireNonNull(folder, "folder");
        return (CheckpointStore) () -> new ReadOnlyFolder(folder);
    }

    /**
     * Describes the newest checkpoint in a folder, which a job may be using.
     *
     * @throws CheckpointException if there is none, or it is damaged
     */
    public static CheckpointInfo newest(Path folder) {
        return new ReadOnlyFolder(folder)
                .peek((file, takenAt, head) ->
                        new CheckpointInfo(file, takenAt, definitionsIn(head), head.position(), head.elements()));
    }

    private static List<Map<String, String>> definitionsIn(CheckpointHead head) {
        return head.steps().stream()
                .filter(StepSignature::isWindow)
                .map(CheckpointFolder::describe)
                .toList();
    }

    private static Map<String, String> describe(StepSignature window) {
        Map<String, String> settings = new LinkedHashMap<>();
        if (window.name() != null) {
            settings.put("name", window.name());
        }
        settings.put("uid", window.describeUid());
        window.settings().forEach((name, setting) -> settings.put(name, setting.wording()));
        return Collections.unmodifiableMap(settings);
    }
}
