package io.mullion.internal.user;

import io.mullion.internal.seam.Storage;
import io.mullion.state.StateDescriptor;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One name of state, and its two handles once a descriptor has been seen: for the window, and for the key. */
final class StateSlot {
    private final String name;
    private final int index;
    private @Nullable StateDescriptor<?, ?> descriptor;
    private @Nullable Handle<?> forWindow;
    private @Nullable Handle<?> forKey;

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

    Handle<?> handle(StateDescriptor<?, ?> asked, boolean perWindow, StateScope<?> scope) {
        if (descriptor == null) {
            descriptor = asked;
            forWindow = Handles.create(new Handle.Address(asked, index, true, scope));
            forKey = Handles.create(new Handle.Address(asked, index, false, scope));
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
}
