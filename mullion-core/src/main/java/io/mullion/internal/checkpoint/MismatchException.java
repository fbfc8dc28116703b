package io.mullion.internal.checkpoint;

import java.io.IOException;

/** Says how a checkpoint differs from the pipeline that is to start from it, and what to do, without a full stop. */
public final class MismatchException extends IOException {
    /** Creates the refusal. */
    public MismatchException(String differencesAndCure) {
        super(differencesAndCure);
    }
}
