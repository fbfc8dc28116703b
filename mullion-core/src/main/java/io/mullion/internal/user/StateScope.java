package io.mullion.internal.user;

import io.mullion.codec.StoredType;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.codec.UnreadableValueException;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.Storage;
import io.mullion.state.State;
import io.mullion.state.StateDescriptor;
import io.mullion.windows.Window;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The key and window being handled, and the named state that users keep for them.
 *
 * <p>A name gets a slot when it is first met. A key's values are in its {@link UserState}, which exists only while it
 * holds one.
 *
 * @param <W> the type of the windows
 */
public final class StateScope<W extends Window> {
    private final Map<String, StateSlot> slots = new HashMap<>();
    private final List<StateSlot> slotList = new ArrayList<>();
    private final StoredType<W> windowType;
    private @Nullable KeyState key;
    private @Nullable W window;

    /** During a preview, the copies of the values that it has touched. They stand in for the key's own. */
    private @Nullable Draft draft;

    private record Place(@Nullable Window window, int slot) {}

    private record Draft(Copier copier, Map<Place, @Nullable Object> values) {}

    /** Whether a trigger is only being asked what it waits for. */
    public boolean looking;

    /** Creates the scope of one running window definition. */
    public StateScope(StoredType<W> windowType) {
        this.windowType = windowType;
    }

    /** Makes handles refer to this key and window. */
    public void enter(KeyState key, W window) {
        this.key = key;
        this.window = window;
    }

    /** Returns the state of the key being handled. */
    public KeyState key() {
        if (key == null) {
            throw new IllegalStateException(
                    "No key is being handled. Fetch state in open(), but read and write it only when a window fires.");
        }
        return key;
    }

    /** To be called before a trigger's state or timers change. */
    public void requireWritable() {
        if (looking) {
            throw new IllegalStateException("describeWait may read state, but may change neither state nor timers.");
        }
    }

    /** Makes handles work on copies of the state, until {@link #discardDraft}. */
    void beginDraft(Copier copier) {
        draft = new Draft(copier, new HashMap<>());
    }

    void discardDraft() {
        draft = null;
    }

    /** Returns the window being handled. */
    W window() {
        return Objects.requireNonNull(window);
    }

    /** Forgets the key, so that state cannot be reached by mistake. */
    void leave() {
        key = null;
    }

    /** Returns a handle on state of the current key and window. */
    public <S extends State> S windowState(StateDescriptor<S, ?> descriptor) {
        return state(descriptor, true);
    }

    @SuppressWarnings("unchecked") // The slot has checked that its handles are of the descriptor's kind.
    <S extends State> S state(StateDescriptor<S, ?> descriptor, boolean perWindow) {
        return (S) slot(descriptor.getName()).handle(descriptor, perWindow, this);
    }

    private StateSlot slot(String name) {
        StateSlot slot = slots.get(name);
        if (slot == null) {
            slot = new StateSlot(name, slotList.size());
            slots.put(name, slot);
            slotList.add(slot);
        }
        return slot;
    }

    /** Returns a value of the current key, in a window or, for null, outside all windows. */
    @Nullable
    Object get(@Nullable Window in, int slot) {
        Object own = key().userState instanceof UserState state ? state.get(in, slot) : null;
        if (draft == null) {
            return own;
        }
        Place place = new Place(in, slot);
        if (own != null && !draft.values.containsKey(place)) {
            draft.values.put(place, slotList.get(slot).copy(own, draft.copier));
        }
        return draft.values.get(place);
    }

    /** Sets a value of the current key, or removes it if it is null. */
    void set(@Nullable Window in, int slot, @Nullable Object value) {
        KeyState current = key();
        if (draft != null) {
            draft.values.put(new Place(in, slot), value);
        } else if (current.userState instanceof UserState state) {
            state.set(in, slot, value);
            current.userState = state.isEmpty() ? null : state;
        } else if (value != null) {
            UserState state = new UserState();
            state.set(in, slot, value);
            current.userState = state;
        }
    }

    /** Moves one named state from other windows of the current key into the current window. */
    public void merge(StateDescriptor<?, ?> descriptor, List<W> sources) throws Exception {
        StateHandle<?> handle = slot(descriptor.getName()).handle(descriptor, true, this);
        for (W source : sources) {
            handle.moveFrom(source);
        }
    }

    /** Removes all the state of the current key and window. */
    public void clearWindow() {
        for (int slot = 0; slot < slotList.size(); slot++) {
            set(window(), slot, null);
        }
    }

    /** Gives each name under which a key has state, with its window or else null. */
    public void forEachName(KeyState owner, BiConsumer<@Nullable Window, String> action) {
        if (owner.userState instanceof UserState state) {
            state.tables().forEach((in, values) -> {
                for (int slot = 0; slot < values.length; slot++) {
                    if (values[slot] != null) {
                        action.accept(in, slotList.get(slot).name());
                    }
                }
            });
        }
    }

    /** Writes the named state of a key. */
    @SuppressWarnings("unchecked") // Only windows of this definition have state.
    public void write(KeyState owner, DataOutput out, Storage<?> storage) throws IOException {
        Map<@Nullable Window, @Nullable Object[]> tables =
                owner.userState instanceof UserState state ? state.tables() : Map.of();
        out.writeInt(tables.size());
        for (var table : tables.entrySet()) {
            Window in = table.getKey();
            out.writeBoolean(in != null);
            if (in != null) {
                storage.codec(windowType).write((W) in, out);
            }
            @Nullable Object[] values = table.getValue();
            for (int slot = 0; slot < values.length; slot++) {
                Object value = values[slot];
                if (value != null) {
                    out.writeBoolean(true);
                    out.writeUTF(slotList.get(slot).name());
                    slotList.get(slot).serialize(value, storage).write(out);
                }
            }
            out.writeBoolean(false);
        }
    }

    /** Reads what {@link #write} wrote. */
    public void read(KeyState owner, DataInput in, Storage<?> storage) throws IOException {
        int tables = in.readInt();
        if (tables == 0) {
            return;
        }
        UserState state = new UserState();
        for (int i = 0; i < tables; i++) {
            Window of = in.readBoolean() ? storage.codec(windowType).read(in) : null;
            if (of != null && state.tables().containsKey(of)) {
                throw UnreadableValueException.nowEqual("windows of one key", of);
            }
            while (in.readBoolean()) {
                state.set(of, slot(in.readUTF()).index(), SerializedState.read(in, storage));
            }
        }
        owner.userState = state;
    }
}
