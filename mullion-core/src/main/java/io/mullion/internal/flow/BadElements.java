package io.mullion.internal.flow;

import org.jspecify.annotations.Nullable;

/** Decides what becomes of an element that has no timestamp or key. Nothing has stored it yet, so the job can go on. */
public final class BadElements {
    /** Takes an element that is set aside. */
    public interface Handler {
        /** Takes it. */
        void accept(Object element, Exception cause) throws Exception;
    }

    private final @Nullable Handler handler;

    /** How many have been set aside, before a restore too. */
    public long count;

    /** Takes the handler, or null if a bad element fails the job. */
    public BadElements(@Nullable Handler handler) {
        this.handler = handler;
    }

    /** Sets an element aside, or throws the cause. An interrupt says nothing about the element. */
    public void setAside(Object element, Exception cause) throws Exception {
        if (handler == null || cause instanceof InterruptedException) {
            throw cause;
        }
        count++;
        handler.accept(element, cause);
    }
}
