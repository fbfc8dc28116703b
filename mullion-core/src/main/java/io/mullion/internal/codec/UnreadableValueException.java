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

    /** Refuses values that were different when they were stored, since one would replace the other. */
    public static UnreadableValueException nowEqual(String what, Object value) {
        return new UnreadableValueException("two stored " + what + " now equal " + value, null);
    }

    /** Returns what differs. */
    public String difference() {
        return difference;
    }
}
