package io.mullion.table.input;

import io.mullion.table.row.Key;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Interns the first keys of a run across threads. The windows find an interned key sooner, because it compares by
 * identity.
 */
final class KeyInterner {
    private static final int MOST_KEYS =
            (int) Math.min(1 << 16, Runtime.getRuntime().maxMemory() >> 14);
    /** A run with far more keys than that would mostly look in vain. */
    private static final int MOST_REFUSALS = 4 * MOST_KEYS;

    private static final int LONGEST = 128;

    private final Map<Key, Key> keys = new ConcurrentHashMap<>();

    /** How often a key has found no room. Threads race for it, which changes no result. */
    private int refusals;

    Key share(Key key) {
        if (refusals > MOST_REFUSALS) {
            return key;
        }
        Key known = keys.get(key);
        if (known == null && keys.size() < MOST_KEYS && length(key) <= LONGEST) {
            known = keys.putIfAbsent(key, key);
        } else if (known == null && keys.size() >= MOST_KEYS) {
            refusals++;
        }
        return known == null ? key : known;
    }

    private static int length(Key key) {
        int length = 0;
        for (int i = 0; i < key.size(); i++) {
            length += key.part(i).length();
        }
        return length;
    }
}
