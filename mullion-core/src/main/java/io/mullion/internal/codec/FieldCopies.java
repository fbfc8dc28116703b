package io.mullion.internal.codec;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Copies the objects of one of the users' classes, field by field. */
final class FieldCopies {
    private static final ClassValue<Optional<FieldCopies>> BY_CLASS = new ClassValue<>() {
        @Override
        protected Optional<FieldCopies> computeValue(Class<?> type) {
            try {
                return Optional.of(new FieldCopies(type));
            } catch (ReflectiveOperationException | InaccessibleObjectException closed) {
                return Optional.empty();
            }
        }
    };

    private final List<Field> fields = new ArrayList<>();
    private final Constructor<?> constructor;
    private final boolean allFinal;

    private FieldCopies(Class<?> type) throws ReflectiveOperationException {
        if (type.isRecord()) {
            for (RecordComponent component : type.getRecordComponents()) {
                fields.add(type.getDeclaredField(component.getName()));
            }
            constructor = type.getDeclaredConstructor(
                    fields.stream().map(Field::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
        } else {
            for (Class<?> each = type; each != null; each = each.getSuperclass()) {
                fields.addAll(List.of(each.getDeclaredFields()));
            }
            fields.removeIf(field -> Modifier.isStatic(field.getModifiers()));
            constructor = blankConstructor(type);
        }
        fields.forEach(field -> field.setAccessible(true));
        allFinal = fields.stream().allMatch(field -> Modifier.isFinal(field.getModifiers()));
    }

    /**
     * Returns a constructor that runs none of the class's code. The JDK exports its factory for libraries that serialize.
     * It is called by name because the compiler's warning about it cannot be suppressed.
     */
    private static Constructor<?> blankConstructor(Class<?> type) throws ReflectiveOperationException {
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        return (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, Object.class.getConstructor());
    }

    /** Returns a copy, or the value itself if nothing in it can change, or null if its fields are out of reach. */
    static @Nullable Object of(Object value, DeepCopy parts) throws ReflectiveOperationException {
        FieldCopies copies = BY_CLASS.get(value.getClass()).orElse(null);
        return copies == null ? null : copies.copy(value, parts);
    }

    @SuppressWarnings("ReferenceEquality") // A part that cannot change is its own copy.
    private Object copy(Object value, DeepCopy parts) throws ReflectiveOperationException {
        Object blank = value instanceof Record ? null : parts.note(value, constructor.newInstance());
        @Nullable Object[] copied = new Object[fields.size()];
        boolean immutable = allFinal;
        for (int i = 0; i < copied.length; i++) {
            Field field = fields.get(i);
            Object part = field.get(value);
            copied[i] = field.isSynthetic() && field.getName().startsWith("this$") ? part : parts.ofNullable(part);
            immutable &= copied[i] == part;
            if (blank != null) {
                field.set(blank, copied[i]);
            }
        }
        return immutable ? value : blank != null ? blank : constructor.newInstance(copied);
    }
}
