package io.mullion.internal.checkpoint;

import io.mullion.internal.seam.HostSpec;
import java.io.IOException;

/** Reads what one kind of host has saved, for a host of another kind. It is found as a service. */
public interface HostFormat {
    /** Returns the {@link DurableHost#format} that this reads. */
    String name();

    /** Reads what was saved, and gives each key to the target's {@link DurableHost#restoreKey}. */
    <T> void transfer(CheckpointInput in, HostSpec<T> spec, DurableHost<T> target) throws IOException;
}
