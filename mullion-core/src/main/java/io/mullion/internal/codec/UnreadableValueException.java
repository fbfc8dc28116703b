package io.mullion.internal.codec;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Says that a stored value does not fit its class as that is now. */
public final class UnreadableValueException extends IOException {
    private final String difference;

    /** Takes what differs, as a clause about the checkpoint, such as "its Total has...". */
    public UnreadableValueException(String difference, @Nullable Throwable cause) {
        super("The checkpoint is from another definition: " + difference + ". Change that back", cause);
        this.difference = difference;
    }

    /** Returns what differs. */
    public String difference() {
        return difference;
    }
}
