package io.mullion.testkit;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the fields of users' objects. */
final class Fields {
    private Fields() {}

    /** Returns the values by name, or null if the class is closed, as the JDK's are. Transient fields are left out. */
    static @Nullable Map<String, @Nullable Object> of(Object value) {
        if (!value.getClass().getModule().isOpen(value.getClass().getPackageName(), Fields.class.getModule())) {
            return null;
        }
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) != 0 || field.isSynthetic()) {
                    continue;
                }
                if (!field.trySetAccessible()) {
                    return null;
                }
                try {
                    values.putIfAbsent(field.getName(), field.get(value));
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
        return values;
    }
}
