package io.mullion.flink.internal;

import java.io.IOException;

/**
 * Says that stored state does not fit the job, and what to do. It has no cause, because Flink's pages and its command
 * show the innermost one. What Flink threw is attached as suppressed.
 */
final class UnfitStateException extends IOException {
    private static final long serialVersionUID = 1;

    private UnfitStateException(String message) {
        super(message);
    }

    private UnfitStateException with(Exception symptom) {
        addSuppressed(symptom);
        return this;
    }

    static UnfitStateException flinksOwnWindows(Exception symptom) {
        return new UnfitStateException("The savepoint holds the windows of Flink's own operator, which Mullion cannot"
                        + " take over. Keep that operator under its uid, give this one a new uid, and run both until"
                        + " the old windows have closed. To discard the old windows instead, use a new uid and"
                        + " --allowNonRestoredState.")
                .with(symptom);
    }

    static UnfitStateException anotherWindows(String receiver, String owner) {
        return new UnfitStateException("Flink has given the window " + receiver + " the state of the window " + owner
                + ", because operators without uids get their state by their places in the job. Put the statements"
                + " back in their old order. To move them afterwards, first give each window a uid and, with setUidHash,"
                + " the id of its vertex in the old job, and take a new savepoint. That is also the way to exchange"
                + " their names.");
    }

    static UnfitStateException changedType(String reason) {
        return new UnfitStateException("The savepoint holds values that Flink cannot migrate: " + reason
                + ". Change that back, or give the operator a new uid to start from nothing.");
    }

    static UnfitStateException changedType(String reason, Exception symptom) {
        return changedType(reason).with(symptom);
    }

    static UnfitStateException unreadable(Exception symptom) {
        return symptom instanceof UnfitStateException explained
                ? explained
                : new UnfitStateException("A stored value cannot be read (" + symptom + "). Its class or codec has"
                                + " probably changed in a way that the savepoint cannot follow: Kryo allows no"
                                + " change of fields, and Mullion 0.1.0 did not record those of a POJO's subclasses."
                                + " Restore the savepoint with the classes that wrote it, or give the operator a new"
                                + " uid to start from nothing.")
                        .with(symptom);
    }
}
