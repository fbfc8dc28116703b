package io.mullion.testkit;

import io.mullion.windows.GlobalWindow;
import io.mullion.windows.TimeWindow;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes values on one line, also arrays and objects that have no text of their own. */
final class ValueText {
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private final boolean byFields;

    /** The objects being written, so that a cycle ends. */
    private final Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());

    private ValueText(boolean byFields) {
        this.byFields = byFields;
    }

    /** Returns a value's text for people. */
    static String of(@Nullable Object value) {
        String line = new ValueText(false).write(value).replace("\n", "\\n").replace("\r", "\\r");
        return CONTROL.matcher(line)
                .replaceAll(control ->
                        String.format("\\\\u%04x", (int) control.group().charAt(0)));
    }

    /** Returns a text that changes when the value does, whatever its {@code toString} leaves out. */
    static String ofFields(@Nullable Object value) {
        return new ValueText(true).write(value);
    }

    private String write(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        if (!enclosing.add(value)) {
            return "...";
        }
        String text = describe(value);
        enclosing.remove(value);
        return text;
    }

    private String describe(Object value) {
        if (value instanceof TimeWindow window && window.getClass() == TimeWindow.class) {
            return "[" + window.getStart() + ", " + window.getEnd() + ")";
        }
        if (value instanceof GlobalWindow) {
            return "[global]";
        }
        if (value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> write(Array.get(value, i)))
                    .collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof Collection<?> collection) {
            return write(collection.toArray());
        }
        if (value instanceof Map<?, ?> map) {
            return entries(map, "{", "}");
        }
        Map<String, @Nullable Object> fields = byFields || !hasOwnText(value) ? Fields.of(value) : null;
        return fields == null
                ? value.toString()
                : entries(fields, value.getClass().getSimpleName() + "[", "]");
    }

    private String entries(Map<?, ?> map, String before, String after) {
        StringJoiner text = new StringJoiner(", ", before, after);
        map.forEach((key, value) -> text.add(write(key) + "=" + write(value)));
        return text.toString();
    }

    private static boolean hasOwnText(Object value) {
        return !value.toString().equals(value.getClass().getName() + "@" + Integer.toHexString(value.hashCode()));
    }
}
