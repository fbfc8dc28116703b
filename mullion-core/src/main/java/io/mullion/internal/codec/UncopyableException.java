package io.mullion.internal.codec;

import org.jspecify.annotations.Nullable;

/** Says why a value cannot be copied. */
final class UncopyableException extends UnsupportedOperationException {
    UncopyableException(Class<?> type, String reason, @Nullable Throwable cause) {
        super(
                "A " + type.getTypeName() + " cannot be copied, because " + reason
                        + ". Give it or the class that holds it a codec with Pipeline.registerType. If its values never"
                        + " change, that codec's copy may return its argument.",
                cause);
    }
}
