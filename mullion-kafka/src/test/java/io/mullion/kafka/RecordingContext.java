package io.mullion.kafka;

import io.mullion.connect.ConnectorContext;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** The context of a source or sink that a test drives by hand. It keeps what is logged. */
final class RecordingContext implements ConnectorContext {
    final List<String> messages = new CopyOnWriteArrayList<>();
    volatile boolean stopping;
    private final String name;
    private final Map<String, String> position;
    private final Path folder;

    /** @param folder null for a job without checkpoints */
    RecordingContext(String name, Map<String, String> position, Path folder) {
        this.name = name;
        this.position = position;
        this.folder = folder;
    }

    boolean hasLogged(String part) {
        return messages.stream().anyMatch(message -> message.contains(part));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Map<String, String> position() {
        return position;
    }

    @Override
    public Optional<Path> checkpointFolder() {
        return Optional.ofNullable(folder);
    }

    @Override
    public boolean isOnce() {
        return false;
    }

    @Override
    public boolean isStopping() {
        return stopping;
    }

    @Override
    public void requestCheckpoint() {}

    @Override
    public void log(Level level, String message) {
        messages.add(message);
    }

    @Override
    public RuntimeException cannotResume(String cause, String cure) {
        return new IllegalStateException(cause + ". " + cure);
    }
}
