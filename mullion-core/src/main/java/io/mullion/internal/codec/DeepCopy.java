package io.mullion.internal.codec;

import io.mullion.codec.Codec;
import java.lang.reflect.Array;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a value and of all that it leads to. An object that the value holds twice is copied once. What cannot change
 * is shared, and so are lambdas and the outer objects of inner classes, which are code rather than data.
 *
 * <p>Cost: O(1) for each object reached.
 */
final class DeepCopy {
    /** A deeper value would soon overflow the stack. Checkpoints have the same limit. */
    private static final int MAX_DEPTH = 500;

    private final Map<Class<?>, Codec<?>> registered;
    private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>(4);
    private int depth;

    DeepCopy(Map<Class<?>, Codec<?>> registered) {
        this.registered = registered;
    }

    @Nullable
    Object ofNullable(@Nullable Object value) {
        return value == null ? null : of(value);
    }

    Object of(Object value) {
        if (value instanceof Enum || value.getClass().isHidden() || JdkCopies.isImmutable(value)) {
            return value;
        }
        Object copy = copies.get(value);
        if (copy == null) {
            if (++depth > MAX_DEPTH) {
                throw new UncopyableException(value.getClass(), "it is nested more than " + MAX_DEPTH + " deep", null);
            }
            copy = note(value, create(value));
            depth--;
        }
        return copy;
    }

    /** Notes a copy, which may still lack its parts, so that a part that leads back to it finds it. */
    <V> V note(Object original, V copy) {
        copies.put(original, copy);
        return copy;
    }

    @SuppressWarnings("unchecked") // The codec is for a class of the value.
    private Object create(Object value) {
        Class<?> type = value.getClass();
        Class<?> owner = Codecs.ownerOf(type, registered.keySet());
        if (owner != null) {
            return ((Codec<Object>) Objects.requireNonNull(registered.get(owner))).copy(value);
        }
        if (type.isArray()) {
            return ofArray(value);
        }
        try {
            Object copy = Codecs.isOfJdk(type) ? JdkCopies.of(value, this) : FieldCopies.of(value, this);
            return copy != null ? copy : SerialCopy.of(value);
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            throw new UncopyableException(type, "creating one gives " + (e.getCause() != null ? e.getCause() : e), e);
        }
    }

    private Object ofArray(Object array) {
        int length = Array.getLength(array);
        Object copy = note(array, Array.newInstance(array.getClass().getComponentType(), length));
        System.arraycopy(array, 0, copy, 0, length);
        if (copy instanceof Object[] members) {
            for (int i = 0; i < length; i++) {
                members[i] = ofNullable(members[i]);
            }
        }
        return copy;
    }
}
