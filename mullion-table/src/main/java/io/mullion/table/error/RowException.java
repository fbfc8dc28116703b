package io.mullion.table.error;

/** Something is wrong with one row or one result, which the message does not name. It is whole sentences. */
public class RowException extends RuntimeException {
    public RowException(String reason) {
        super(reason, null, false, false);
    }
}
