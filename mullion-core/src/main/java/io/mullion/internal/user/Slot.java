package io.mullion.internal.user;

import io.mullion.internal.seam.Storage;
import io.mullion.state.StateDescriptor;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One name of state, and its two handles once a descriptor has been seen: for the window, and for the key. */
final class Slot {
    private final String name;
    private final int index;
    private @Nullable StateDescriptor<?, ?> descriptor;
    private @Nullable Handle<?> forWindow;
    private @Nullable Handle<?> forKey;

    Slot(String name, int index) {
        this.name = name;
        this.index = index;
    }

    String name() {
        return name;
    }

    int index() {
        return index;
    }

    Handle<?> handle(StateDescriptor<?, ?> asked, boolean perWindow, Scope<?> scope) {
        if (descriptor == null) {
            descriptor = asked;
            forWindow = Handles.create(new Handle.Address(asked, index, true, scope));
            forKey = Handles.create(new Handle.Address(asked, index, false, scope));
        } else if (descriptor != asked) {
            Kind.of(descriptor).require(asked);
        }
        return Objects.requireNonNull(perWindow ? forWindow : forKey);
    }

    Frozen freeze(Object value, Storage<?> storage) throws IOException {
        return value instanceof Frozen frozen ? frozen : Frozen.of(value, Objects.requireNonNull(descriptor), storage);
    }
}
