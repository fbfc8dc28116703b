package io.mullion.table.input;

/**
 * A {@link TypedFile} cannot be read. The message says why and what to do, and leaves the file's name to the caller.
 */
public abstract class UnreadableFileException extends RuntimeException {
    protected UnreadableFileException(String message) {
        super(message);
    }
}
