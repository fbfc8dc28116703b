package io.mullion.flink.internal;

import java.io.IOException;
import java.util.List;

/**
 * Says that stored state does not fit the job, and what to do. The exception has no cause, because Flink's web page and
 * its command show only the innermost exception. What Flink threw is attached as a suppressed exception.
 */
final class IncompatibleStateException extends IOException {
    private static final long serialVersionUID = 1;

    private static final String OR_START_EMPTY = " Or, to start with empty windows, give the operator a new uid and"
            + " resume with --allowNonRestoredState.";

    private IncompatibleStateException(String message) {
        super(message);
    }

    private IncompatibleStateException with(Exception symptom) {
        addSuppressed(symptom);
        return this;
    }

    static IncompatibleStateException fromFlinksOperator(Exception symptom) {
        return new IncompatibleStateException(
                        "The savepoint holds the windows of Flink's own operator, which Mullion cannot"
                                + " take over. Keep that operator under its uid, give this one a new uid, and run both until"
                                + " the old windows have closed. To discard the old windows instead, use a new uid and"
                                + " --allowNonRestoredState.")
                .with(symptom);
    }

    static IncompatibleStateException swappedWindows(String receiver, String owner) {
        return new IncompatibleStateException("Flink has given the window " + receiver + " the state of the window "
                + owner + ", because operators without uids get their state by their places in the job. Put the"
                + " statements back in their old order. If you want to move the windows or exchange their names, first"
                + " give each window a uid and, with setUidHash, the id of its vertex in the old job, and take a new"
                + " savepoint.");
    }

    static IncompatibleStateException changedDefinition(List<String> differences) {
        return new IncompatibleStateException("The savepoint is from another window definition: "
                + String.join("; ", differences) + ". Undo the change." + OR_START_EMPTY);
    }

    static IncompatibleStateException changedType(String reason) {
        return new IncompatibleStateException("The savepoint holds values that Flink cannot migrate: " + reason
                + ". Undo the change." + OR_START_EMPTY);
    }

    static IncompatibleStateException changedType(String reason, Exception symptom) {
        return changedType(reason).with(symptom);
    }

    static IncompatibleStateException unreadable(Exception symptom) {
        return symptom instanceof IncompatibleStateException explained
                ? explained
                : new IncompatibleStateException(
                                "A stored value cannot be read (" + symptom + "). Its class or codec has"
                                        + " probably changed in a way that the savepoint cannot follow: Kryo allows no"
                                        + " change of fields, and Mullion 0.1.0 did not record those of a POJO's subclasses."
                                        + " Restore the savepoint with the classes that wrote it." + OR_START_EMPTY)
                        .with(symptom);
    }
}
