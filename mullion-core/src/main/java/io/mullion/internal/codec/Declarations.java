package io.mullion.internal.codec;

/** Is shown the types that a definition's functions work on. */
@FunctionalInterface
public interface Declarations {
    /** Stands for a type that a function does not reveal. */
    String UNKNOWN = "unknown";

    /** Takes one type argument of a function's interface, and returns the name of its class, or {@link #UNKNOWN}. */
    String declare(Object function, Class<?> kind, int argument);
}
