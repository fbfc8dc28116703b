package io.mullion.table.input;

/**
 * A worker has met a row that later rows may depend on, and leaves it to the general path. This is no
 * {@code RowException}, because {@code and} and {@code or} may ignore those.
 */
final class NotPlainException extends RuntimeException {
    NotPlainException() {
        super(null, null, false, false);
    }
}
