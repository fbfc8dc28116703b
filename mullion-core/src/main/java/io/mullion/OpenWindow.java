package io.mullion;

import io.mullion.windows.Window;

/**
 * A window of one key that has not been cleaned up.
 *
 * @param definition the name of its definition
 * @param window the window
 * @param waitsFor what it waits for, for people to read, such as "has 37 of 100 elements"
 */
public record OpenWindow(String definition, Window window, String waitsFor) {
    @Override
    public String toString() {
        return window + " " + waitsFor;
    }
}
