package io.mullion.table.error;

/** The command line asks for something that makes no sense. The message names the cause and the cure. */
public final class UsageException extends RuntimeException {
    public UsageException(String message) {
        super(message);
    }
}
