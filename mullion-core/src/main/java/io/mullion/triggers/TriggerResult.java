package io.mullion.triggers;

/** What a trigger wants done with its window. */
public enum TriggerResult {
    /** Nothing. */
    CONTINUE(false, false),
    /** Emit the window's result, then drop its contents. */
    FIRE_AND_PURGE(true, true),
    /** Emit the window's result, and keep its contents. */
    FIRE(true, false),
    /** Drop the window's contents without a result. */
    PURGE(false, true);

    private final boolean fire;
    private final boolean purge;

    TriggerResult(boolean fire, boolean purge) {
        this.fire = fire;
        this.purge = purge;
    }

    /** Tells whether the window emits. */
    public boolean isFire() {
        return fire;
    }

    /** Tells whether the window's contents are dropped. */
    public boolean isPurge() {
        return purge;
    }
}
