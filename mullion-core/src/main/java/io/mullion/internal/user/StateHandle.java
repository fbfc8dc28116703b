package io.mullion.internal.user;

import io.mullion.state.State;
import io.mullion.state.StateDescriptor;
import io.mullion.windows.Window;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reaches one named state of whichever key and window are being handled.
 *
 * @param <V> what the state stores
 */
abstract class StateHandle<V> implements State {
    record Address(StateDescriptor<?, ?> descriptor, int slot, boolean perWindow, StateScope<?> scope) {}

    private final Address address;

    StateHandle(Address address) {
        this.address = address;
    }

    private @Nullable Window place() {
        return address.perWindow ? address.scope.window() : null;
    }

    final @Nullable V load() throws IOException {
        return load(place());
    }

    @SuppressWarnings("unchecked") // A slot is written only through handles of one kind.
    private @Nullable V load(@Nullable Window window) throws IOException {
        Object value = address.scope.get(window, address.slot);
        if (value instanceof SerializedState serialized) {
            value = serialized.deserialize(address.descriptor);
            address.scope.set(window, address.slot, value);
        }
        return (V) value;
    }

    /** To be called before a value is changed in place. */
    final void beforeChange() {
        address.scope.requireWritable();
    }

    final void store(@Nullable V value) {
        beforeChange();
        address.scope.set(place(), address.slot, value);
    }

    @Override
    public final void clear() {
        store(null);
    }

    /** Joins the value of another window to this window's. */
    final void moveFrom(Window source) throws Exception {
        V moved = load(source);
        if (moved != null) {
            address.scope.set(source, address.slot, null);
            V own = load();
            store(own == null ? moved : merge(own, moved));
        }
    }

    V merge(V earlier, V later) throws Exception {
        throw new UnsupportedOperationException("Only list, reducing and aggregating state can merge.");
    }
}
