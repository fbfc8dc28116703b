package io.mullion.table.input;

import io.mullion.table.row.Key;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One instance for each of the first keys of a run, whichever thread has met it. The windows find that one sooner. */
public final class SharedKeys {
    private static final int MOST_KEYS =
            (int) Math.min(1 << 16, Runtime.getRuntime().maxMemory() >> 14);
    private static final int LONGEST = 128;

    private final Map<Key, Key> keys = new ConcurrentHashMap<>();

    public Key share(Key key) {
        Key known = keys.get(key);
        if (known == null && keys.size() < MOST_KEYS && length(key) <= LONGEST) {
            known = keys.putIfAbsent(key, key);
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
