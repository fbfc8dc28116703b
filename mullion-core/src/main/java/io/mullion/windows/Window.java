package io.mullion.windows;

/**
 * A group of elements that are computed on together. A subclass is an immutable value with {@code equals} and {@code
 * hashCode}.
 */
public abstract class Window {
    /** For subclasses. */
    protected Window() {}

    /** Returns the last millisecond that belongs to this window. It is also the timestamp of its results. */
    public abstract long maxTimestamp();
}
