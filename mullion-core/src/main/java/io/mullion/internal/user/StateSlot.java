package io.mullion.internal.user;

import io.mullion.codec.StoredType;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.seam.Storage;
import io.mullion.state.ListStateDescriptor;
import io.mullion.state.MapStateDescriptor;
import io.mullion.state.StateDescriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One name of state, and its two handles once a descriptor has been seen: for the window, and for the key. */
final class StateSlot {
    private final String name;
    private final int index;
    private @Nullable StateDescriptor<?, ?> descriptor;
    private @Nullable StateHandle<?> forWindow;
    private @Nullable StateHandle<?> forKey;

    StateSlot(String name, int index) {
        this.name = name;
        this.index = index;
    }

    String name() {
        return name;
    }

    int index() {
        return index;
    }

    StateHandle<?> handle(StateDescriptor<?, ?> asked, boolean perWindow, StateScope<?> scope) {
        if (descriptor == null) {
            descriptor = asked;
            forWindow = StateHandles.create(new StateHandle.Address(asked, index, true, scope));
            forKey = StateHandles.create(new StateHandle.Address(asked, index, false, scope));
        } else if (descriptor != asked) {
            StateKind.of(descriptor).require(asked);
        }
        return Objects.requireNonNull(perWindow ? forWindow : forKey);
    }

    SerializedState serialize(Object value, Storage<?> storage) throws IOException {
        return value instanceof SerializedState serialized
                ? serialized
                : SerializedState.of(value, Objects.requireNonNull(descriptor), storage);
    }

    /** Returns a value that shares nothing mutable with the given one. */
    Object copy(Object value, Copier copier) {
        if (value instanceof SerializedState) {
            return value;
        }
        StoredType<?> type = Objects.requireNonNull(descriptor).getStoredType();
        if (descriptor instanceof MapStateDescriptor<?, ?> map) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            ((Map<?, ?>) value)
                    .forEach((key, member) -> copy.put(
                            copy(key, map.getKeyType(), copier), member == null ? null : copy(member, type, copier)));
            return copy;
        }
        if (descriptor instanceof ListStateDescriptor) {
            List<Object> copy = new ArrayList<>();
            ((List<?>) value).forEach(member -> copy.add(copy(member, type, copier)));
            return copy;
        }
        return copy(value, type, copier);
    }

    @SuppressWarnings("unchecked") // The handle of a descriptor stores only values of that descriptor's types.
    private static Object copy(Object value, StoredType<?> type, Copier copier) {
        return copier.copy(value, (StoredType<Object>) type);
    }
}
