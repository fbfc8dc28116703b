package io.mullion.state;

import org.jspecify.annotations.Nullable;

/** Says why a checkpoint could not be taken or restored, and what to do. No earlier checkpoint has been harmed. */
public final class CheckpointException extends RuntimeException {
    /** Creates the exception. */
    public CheckpointException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
