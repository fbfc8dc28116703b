package io.mullion.table.error;

import java.util.List;

/** The command line asks for something that makes no sense. The message names the cause and the cure. */
public final class UsageException extends RuntimeException {
    private final String[] excerpt;

    /** @param excerpt lines to show below the message, which point at a place in an argument */
    public UsageException(String message, String... excerpt) {
        super(message);
        this.excerpt = excerpt;
    }

    public List<String> excerpt() {
        return List.of(excerpt);
    }
}
