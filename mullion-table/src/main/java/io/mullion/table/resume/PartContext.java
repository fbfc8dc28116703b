package io.mullion.table.resume;

import io.mullion.connect.ConnectorContext;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The context of a library's source or sink that works inside the command's own.
 *
 * @param name under which its position is {@linkplain RunPosition#putPart stored}
 * @param subject what stands before its refusals, such as a flag and a space
 * @param warnings also hears those that it logs
 */
public record PartContext(ConnectorContext whole, String name, String subject, Consumer<String> warnings)
        implements ConnectorContext {
    public PartContext(ConnectorContext whole, String name, String subject) {
        this(whole, name, subject, warning -> {});
    }

    @Override
    public Map<String, String> position() {
        return new RunPosition(whole.position()).part(name);
    }

    @Override
    public Optional<Path> checkpointFolder() {
        return whole.checkpointFolder();
    }

    @Override
    public boolean isOnce() {
        return whole.isOnce();
    }

    @Override
    public boolean isStopping() {
        return whole.isStopping();
    }

    @Override
    public void requestCheckpoint() {
        whole.requestCheckpoint();
    }

    @Override
    public void log(Level level, String message) {
        if (level == Level.WARNING) {
            warnings.accept(message);
        }
        whole.log(level, message);
    }

    @Override
    public RuntimeException cannotResume(String cause, String cure) {
        return whole.cannotResume(subject + cause, cure);
    }
}
