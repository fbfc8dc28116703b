package io.mullion.internal.collections;

import org.jspecify.annotations.Nullable;

/**
 * Holds the contents of one window or slice. A built-in aggregate that fits 64 bits uses {@link #bits}, so that it
 * needs no object of its own; all other contents use {@link #ref}.
 */
public class Cell {
    /** A primitive accumulator. */
    public long bits;

    /** An accumulator, a log or a queue. */
    public @Nullable Object ref;

    /** Creates a cell that holds nothing. */
    public Cell() {}

    /** Takes over what another cell holds, and leaves that one with nothing. */
    public final void take(Cell other) {
        bits = other.bits;
        ref = other.ref;
        other.ref = null;
    }
}
