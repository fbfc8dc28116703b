package io.mullion.testkit;

import io.mullion.connect.ConnectorContext;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The context that a source or a sink gets while it is being checked. */
record CheckContext(Map<String, String> position, Path folder) implements ConnectorContext {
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
        return new IllegalStateException("The connector refuses its own position " + position + ": " + cause + ".");
    }
}
