package io.mullion.internal.seam;

import io.mullion.internal.collections.KeyEntry;
import org.jspecify.annotations.Nullable;

/** Everything about one key. Each algorithm has its subclass. */
public abstract class KeyState extends KeyEntry {
    /** The state of triggers and window functions, or null if they have none for this key. */
    public @Nullable Object userState;

    /** For subclasses. */
    protected KeyState() {}
}
