package io.mullion.internal.user;

import io.mullion.windows.Window;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The named state of one key: a table of values by slot for each window that has any, and one, under null, for the key
 * itself. A table leaves with its last value.
 */
final class UserState {
    private static final @Nullable Object[] NONE = {};

    private final Map<@Nullable Window, @Nullable Object[]> tables = new LinkedHashMap<>(4);

    // Users mostly touch one table several times in a row.
    private @Nullable Window recentWindow;
    private @Nullable Object[] recent = NONE;

    @SuppressWarnings("ReferenceEquality") // An equal window only misses the short cut.
    private @Nullable Object[] table(@Nullable Window window) {
        if (window != recentWindow) {
            recentWindow = window;
            recent = tables.getOrDefault(window, NONE);
        }
        return recent;
    }

    @Nullable
    Object get(@Nullable Window window, int slot) {
        @Nullable Object[] values = table(window);
        return slot < values.length ? values[slot] : null;
    }

    void set(@Nullable Window window, int slot, @Nullable Object value) {
        @Nullable Object[] values = table(window);
        if (slot >= values.length) {
            if (value == null) {
                return;
            }
            values = Arrays.copyOf(values, slot + 1);
            recent = values;
            tables.put(window, values);
        }
        values[slot] = value;
        for (Object other : values) {
            if (other != null) {
                return;
            }
        }
        tables.remove(window);
        recent = NONE;
    }

    boolean isEmpty() {
        return tables.isEmpty();
    }

    Map<@Nullable Window, @Nullable Object[]> tables() {
        return tables;
    }
}
