package io.mullion.flink.internal;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.runtime.PojoSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Looks inside Flink's POJO serializers. Each learns of subclasses as it meets them, and Flink has no public way to list
 * those, or to combine what two serializers have learnt. The fields that are read here are alike in 1.20 and 2.x.
 */
final class PojoSerializers {
    private PojoSerializers() {}

    /** Returns the POJO serializers that a serializer is or holds, without those of unregistered subclasses. */
    static List<PojoSerializer<?>> within(TypeSerializer<?> serializer) {
        List<PojoSerializer<?>> found = new ArrayList<>();
        collect(serializer, Collections.newSetFromMap(new IdentityHashMap<>()), found);
        return found;
    }

    private static void collect(@Nullable Object part, Set<Object> seen, List<PojoSerializer<?>> found) {
        if (part instanceof TypeSerializer<?>[] serializers) {
            for (TypeSerializer<?> serializer : serializers) {
                collect(serializer, seen, found);
            }
        } else if (part instanceof TypeSerializer && seen.add(part)) {
            if (part instanceof PojoSerializer<?> pojo) {
                found.add(pojo);
            }
            for (Class<?> type = part.getClass(); type != TypeSerializer.class; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        collect(get(part, type, field.getName()), seen, found);
                    }
                }
            }
        }
    }

    static Class<?> pojoClass(PojoSerializer<?> serializer) {
        return (Class<?>) get(serializer, PojoSerializer.class, "clazz");
    }

    /** Returns the fields in their stored order, with null for one that the class has lost. */
    static @Nullable Field[] fields(PojoSerializer<?> serializer) {
        return (Field[]) get(serializer, PojoSerializer.class, "fields");
    }

    /** Returns the serializer's own map of the unregistered subclasses that it has met. */
    @SuppressWarnings("unchecked") // Flink declares it so.
    static Map<Class<?>, TypeSerializer<?>> subclasses(PojoSerializer<?> serializer) {
        return (Map<Class<?>, TypeSerializer<?>>) get(serializer, PojoSerializer.class, "subclassSerializerCache");
    }

    private static Object get(Object owner, Class<?> type, String name) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field.get(owner);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "Mullion does not know this Flink's " + type.getName() + ". Use a later Mullion.", e);
        }
    }
}
