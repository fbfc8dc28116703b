package io.mullion.table.resume;

import io.mullion.table.error.DataException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The position of a run's input, or of its outputs: named values, which each part stores for itself. The names and
 * their meanings are a format, listed in docs/internals/checkpoint-format.md. Add to it, but change nothing.
 */
public final class RunPosition {
    private final Map<String, String> values;

    public RunPosition() {
        this(Map.of());
    }

    public RunPosition(Map<String, String> stored) {
        values = new HashMap<>(stored);
    }

    public void put(String name, Object value) {
        String before = values.put(name, value.toString());
        if (before != null && !before.equals(value.toString())) {
            throw new IllegalStateException("Two parts of the run store " + name);
        }
    }

    /** Stores a list as {@code name.1}, {@code name.2} and so on. */
    public void putAll(String name, List<?> list) {
        for (int i = 0; i < list.size(); i++) {
            put(name + "." + (i + 1), list.get(i));
        }
    }

    /** Stores the position of a source or sink inside this one. */
    public void putPart(String name, Map<String, String> part) {
        part.forEach((key, value) -> put(name + "/" + key, value));
    }

    public Map<String, String> part(String name) {
        Map<String, String> part = new HashMap<>();
        values.forEach((key, value) -> {
            if (key.startsWith(name + "/")) {
                part.put(key.substring(name.length() + 1), value);
            }
        });
        return part;
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public String text(String name) {
        String value = values.get(name);
        if (value == null) {
            throw new DataException("The checkpoint has no " + name + ". Resume it with the command that took it.");
        }
        return value;
    }

    public List<String> texts(String name) {
        List<String> list = new ArrayList<>();
        while (has(name + "." + (list.size() + 1))) {
            list.add(text(name + "." + (list.size() + 1)));
        }
        return list;
    }

    public long number(String name) {
        return Long.parseLong(text(name));
    }

    public long number(String name, long otherwise) {
        return has(name) ? number(name) : otherwise;
    }

    public boolean flag(String name) {
        return Boolean.parseBoolean(text(name));
    }

    public Map<String, String> toMap() {
        return Collections.unmodifiableMap(values);
    }
}
