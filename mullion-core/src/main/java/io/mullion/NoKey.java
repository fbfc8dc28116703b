package io.mullion;

/** The key in the firings of windows that have none. */
public enum NoKey {
    /** The only value. */
    NONE
}
