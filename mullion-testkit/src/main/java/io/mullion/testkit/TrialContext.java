package io.mullion.testkit;

import io.mullion.connect.ConnectorContext;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a connector is told of its run while it is being checked. */
record TrialContext(Map<String, String> position, Path folder) implements ConnectorContext {
    /** Something that is done with a checkpoint folder. */
    interface Trial {
        void run(Path folder) throws Exception;
    }

    /** Runs a trial with a folder that lasts as long. */
    static void inNewFolder(Trial trial) throws Exception {
        Path folder = Files.createTempDirectory("mullion-check");
        try {
            trial.run(folder);
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    @Override
    public String name() {
        return "checked";
    }

    @Override
    public Optional<Path> checkpointFolder() {
        return Optional.of(folder);
    }

    @Override
    public boolean isOnce() {
        return false;
    }

    @Override
    public boolean isStopping() {
        return false;
    }

    @Override
    public void requestCheckpoint() {}

    @Override
    public void log(Level level, String message) {}

    @Override
    public RuntimeException cannotResume(String cause, String cure) {
        return new IllegalStateException("It refuses its own position " + position + ": " + cause + ".");
    }
}
