package io.mullion.codec;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * What an assigner, a trigger or an evictor is known by in checkpoints and savepoints. State is restored only into parts
 * with equal ids, so an id holds each setting that the state depends on, and nothing else.
 *
 * <pre>{@code
 * public StoredId getStoredId() {
 *     return StoredId.of("budget").with("limit", limit);
 * }
 * }</pre>
 *
 * @param name the kind of part. Mullion's own names begin with {@code mullion.}
 * @param settings by name. Each is a number, a boolean, a text, an enum, another id, or a list of those
 */
public record StoredId(String name, Map<String, Object> settings) implements Serializable {
    /** Refuses a setting of any other class, whose text could differ from run to run. */
    public StoredId {
        Objects.requireNonNull(name, "name");
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
        settings.values().forEach(StoredId::spell);
    }

    /** Returns an id without settings. */
    public static StoredId of(String name) {
        return new StoredId(name, Map.of());
    }

    /** Returns this id with one more setting. The order of the calls does not matter. */
    public StoredId with(String setting, Object value) {
        Map<String, Object> more = new TreeMap<>(settings);
        more.put(setting, Objects.requireNonNull(value, "value"));
        return new StoredId(name, more);
    }

    /** Returns the form that is stored and compared. It is the same in every release, and on every Java. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", name + "(", ")").setEmptyValue(name);
        settings.forEach((setting, value) -> text.add(setting + "=" + spell(value)));
        return text.toString();
    }

    private static String spell(Object value) {
        if (value instanceof List<?> list) {
            return "[" + String.join(", ", list.stream().map(StoredId::spell).toList()) + "]";
        } else if (value instanceof Double || value instanceof Float) {
            // Java 19 changed the decimal digits of some values.
            return Double.toHexString(((Number) value).doubleValue());
        } else if (value instanceof String text) {
            return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof Number || value instanceof Boolean || value instanceof StoredId) {
            return value.toString();
        }
        throw new IllegalArgumentException(
                "A stored id cannot hold a " + value.getClass().getName()
                        + ". Give the setting as a number, a boolean, a text, an enum, another id, or a list of those.");
    }
}
