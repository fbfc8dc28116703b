package io.mullion.state;

/** A handle on a named piece of state. It always refers to the key, and the window, being handled. */
public interface State {
    /** Removes the state. */
    void clear();
}
