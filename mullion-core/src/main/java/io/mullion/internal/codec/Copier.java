package io.mullion.internal.codec;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies users' values for a job, whether or not it stores any. It uses the codec that the user gave for the type, or else
 * makes a {@link DeepCopy}, or else goes through the bytes that a checkpoint would have.
 */
public final class Copier {
    private final Map<Class<?>, Codec<?>> registered;
    private final @Nullable Codecs stored;

    /**
     * Creates the copier of one job.
     *
     * @param registered the codecs that the user gave for classes
     * @param stored the job's codecs, if it has any
     */
    public Copier(Map<Class<?>, Codec<?>> registered, @Nullable Codecs stored) {
        this.registered = registered;
        this.stored = stored;
    }

    /**
     * Returns a value that shares nothing mutable with the given one.
     *
     * @throws UnsupportedOperationException if there is no way to make one
     */
    @SuppressWarnings("unchecked") // A copy can stand wherever its original can.
    public <V> V copy(V value, StoredType<V> type) {
        Codec<V> own = type.codec();
        if (own instanceof TaggedCodec<?, ?> tagged) {
            return (V) tagged.copyWith(this, value);
        }
        if (own != null) {
            return own.copy(value);
        }
        try {
            return (V) new DeepCopy(registered).of(value);
        } catch (UncopyableException refusal) {
            if (stored != null) {
                try {
                    return stored.codec(type).copy(value);
                } catch (UncheckedIOException alsoUnstorable) {
                    refusal.addSuppressed(alsoUnstorable);
                }
            }
            throw refusal;
        }
    }

    /** Returns a copy of a value, or the value itself if it cannot be copied. */
    public <V> V copyIfPossible(V value) {
        try {
            return copy(value, StoredType.unknown());
        } catch (UncopyableException e) {
            return value;
        }
    }
}
