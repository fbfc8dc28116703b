package io.mullion.checkpoint.internal.folder;

import java.io.IOException;

/** Says how a file differs from what was written. */
final class DamageException extends IOException {
    DamageException(String how) {
        super(how);
    }
}
