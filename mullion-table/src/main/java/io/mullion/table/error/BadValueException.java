package io.mullion.table.error;

/** Text is not a value of the kind wanted. The message follows the value, as in "is not a number". */
public final class BadValueException extends RuntimeException {
    public BadValueException(String complaint) {
        super(complaint, null, false, false);
    }
}
