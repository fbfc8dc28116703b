package io.mullion.codec;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a type whose values may have to be stored: its class, its codec, or neither. A host that stores
 * state uses the codec where there is one, and otherwise finds its own.
 *
 * @param type the class of the values, or {@code Object} if it is not known
 * @param codec the codec that the user gave, if any
 * @param <T> the type of the values
 */
public record StoredType<T>(Class<? super T> type, @Nullable Codec<T> codec) implements Serializable {
    /** A type that is known by its class. */
    public static <T> StoredType<T> of(Class<T> type) {
        return new StoredType<T>(Objects.requireNonNull(type, "type"), null);
    }

    /** A type that is known by its codec. */
    public static <T> StoredType<T> of(Codec<T> codec) {
        return new StoredType<T>(Object.class, Objects.requireNonNull(codec, "codec"));
    }

    /** A type of which nothing is known. */
    public static <T> StoredType<T> unknown() {
        return new StoredType<T>(Object.class, null);
    }
}
