package io.mullion.table.input;

/** A worker has met a row that later rows may depend on, and leaves it to the general path. No condition may pass over that. */
final class NotPlainException extends RuntimeException {
    NotPlainException() {
        super(null, null, false, false);
    }
}
