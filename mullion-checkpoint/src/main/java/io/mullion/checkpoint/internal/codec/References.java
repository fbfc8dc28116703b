package io.mullion.checkpoint.internal.codec;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an object that one value holds twice as one object, and finds the cycles that Kryo would silently break. While
 * its parts are read, a record or an unmodifiable collection does not exist yet, so a reference to it becomes null. Any
 * other object lacks some fields, so a set may file it under the wrong hash, or take it for another.
 *
 * <p>Cost: a value with a cycle is read back each time it is written. No other is.
 */
@SuppressWarnings("rawtypes") // Kryo's own signatures are raw.
class References extends MapReferenceResolver {
    /** By depth, the objects that are being written. Those deeper than the present one are stale. */
    private final @Nullable Object[] open = new Object[ClosedKryo.MAX_DEPTH + 1];

    private int deepest;
    private boolean cyclic;

    /** The members of all sets, and the keys of all maps, in the value. */
    private long members;

    /** The sets, and the key sets of maps, in the copy of a value with a cycle, while that is being read. */
    private @Nullable List<Set<?>> copies;

    /** A value must get the same answer when it is read, where its class may be a stand-in. */
    @Override
    public boolean useReferences(Class type) {
        Class stored = kryo.getRegistration(type).getType();
        return !stored.isPrimitive() && stored != String.class && super.useReferences(stored);
    }

    /** Is told that a value is about to be written. */
    void begin() {
        cyclic = false;
        members = 0;
    }

    @Override
    public int addWrittenObject(Object object) {
        open[kryo.getDepth()] = object;
        deepest = Math.max(deepest, kryo.getDepth());
        members += object instanceof Set<?> set ? set.size() : object instanceof Map<?, ?> map ? map.size() : 0;
        return super.addWrittenObject(object);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A cycle leads to the very same object.
    public int getWrittenId(Object object) {
        int id = super.getWrittenId(object);
        for (int depth = 1; id >= 0 && !cyclic && depth < kryo.getDepth(); depth++) {
            cyclic = open[depth] == object;
        }
        return id;
    }

    @Override
    public void reset() {
        Arrays.fill(open, 0, deepest + 1, null);
        deepest = 0;
        super.reset();
    }

    /** Refuses the value that has just been written, if it has a cycle that does not come back from its bytes. */
    void requireWhole(Object value, byte[] bytes, int length) {
        if (!cyclic) {
            return;
        }
        List<Set<?>> sets = new ArrayList<>();
        copies = sets;
        try {
            kryo.readClassAndObject(new Input(bytes, 0, length));
        } catch (RuntimeException e) {
            Throwable root = rootOf(e);
            throw root instanceof UnstorableException refusal
                    ? refusal
                    : broken(value.getClass(), "it has a cycle, and reading that back gives " + root);
        } finally {
            copies = null;
        }
        long found = 0;
        for (Set<?> set : sets) {
            found += set.stream().filter(set::contains).count();
        }
        if (found != members) {
            throw broken(value.getClass(), "it has a cycle through a member of a set or a key of a map");
        }
    }

    @Override
    public void setReadObject(int id, Object object) {
        super.setReadObject(id, object);
        if (copies != null && object instanceof Set<?> set) {
            copies.add(set);
        } else if (copies != null && object instanceof Map<?, ?> map) {
            copies.add(map.keySet());
        }
    }

    @Override
    public Object getReadObject(Class type, int id) {
        Object object = super.getReadObject(type, id);
        if (object == null && copies != null) {
            throw broken(type, "one of its parts refers back to it, and it cannot be created before its parts");
        }
        return object;
    }

    private static Throwable rootOf(Throwable e) {
        Throwable cause = e.getCause();
        return cause == null ? e : rootOf(cause);
    }

    private static UnstorableException broken(Class<?> type, String cause) {
        return UnstorableException.because(type, cause, "Keep an id in place of the reference that closes the cycle");
    }
}
