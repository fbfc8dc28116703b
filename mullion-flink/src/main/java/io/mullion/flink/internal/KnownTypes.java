package io.mullion.flink.internal;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.CompositeType;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.api.java.typeutils.ListTypeInfo;
import org.apache.flink.api.java.typeutils.MapTypeInfo;
import org.apache.flink.api.java.typeutils.ObjectArrayTypeInfo;
import org.apache.flink.api.java.typeutils.PojoTypeInfo;
import org.apache.flink.api.java.typeutils.RowTypeInfo;
import org.apache.flink.api.java.typeutils.TupleTypeInfo;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * The types that Flink has been told of, such as the stream's, and all types inside them. Such a type says more about a
 * value than the value's class does. But values of one generic class can have different types, so each value is checked
 * against a type before it is written as that type.
 */
final class KnownTypes {
    private final Map<Class<?>, List<TypeInformation<?>>> byClass = new HashMap<>();

    KnownTypes(List<TypeInformation<?>> types) {
        types.forEach(this::add);
    }

    private void add(TypeInformation<?> type) {
        byClass.computeIfAbsent(type.getTypeClass(), unused -> new ArrayList<>())
                .add(type);
        partsOf(type).forEach(this::add);
    }

    private static List<TypeInformation<?>> partsOf(TypeInformation<?> type) {
        List<TypeInformation<?>> parts = new ArrayList<>();
        if (type instanceof CompositeType<?> composite) {
            for (int i = 0; i < composite.getArity(); i++) {
                parts.add(composite.getTypeAt(i));
            }
        } else if (type instanceof ListTypeInfo<?> list) {
            parts.add(list.getElementTypeInfo());
        } else if (type instanceof MapTypeInfo<?, ?> map) {
            parts.add(map.getKeyTypeInfo());
            parts.add(map.getValueTypeInfo());
        } else if (type instanceof ObjectArrayTypeInfo<?, ?> array) {
            parts.add(array.getComponentInfo());
        } else {
            parts.addAll(type.getGenericParameters().values());
        }
        return parts;
    }

    /** Returns a type that can write the value, or null. */
    @Nullable
    TypeInformation<?> of(Object value) {
        for (TypeInformation<?> type : byClass.getOrDefault(value.getClass(), List.of())) {
            if (!(type instanceof GenericTypeInfo) && fits(value, type)) {
                return type;
            }
        }
        return null;
    }

    /** Tells whether a class alone determines the type of its values, which a generic class or a Row does not. */
    static boolean hasOneShape(Class<?> type) {
        return type.isArray()
                ? hasOneShape(type.getComponentType())
                : type.getTypeParameters().length == 0 && type != Row.class && type != Object.class;
    }

    private static boolean fits(@Nullable Object value, TypeInformation<?> type) {
        if (value == null || !type.getTypeClass().isInstance(value)) {
            return false;
        }
        if (type instanceof GenericTypeInfo || hasOneShape(type.getTypeClass())) {
            return true;
        }
        if (type instanceof PojoTypeInfo<?> pojo) {
            for (int i = 0; i < pojo.getArity(); i++) {
                Field field = pojo.getPojoFieldAt(i).getField();
                // The compiler vouches for a field without a type variable, unless Flink was told more than it knows.
                if (!isDeclaredInFull(field) && !isNullOrFits(get(field, value), pojo.getTypeAt(i))) {
                    return false;
                }
            }
            return true;
        }
        if (type instanceof RowTypeInfo rowType && value instanceof Row row) {
            Set<String> names = row.getFieldNames(true);
            if (row.getArity() != rowType.getArity()
                    || (names != null && !names.equals(Set.copyOf(Arrays.asList(rowType.getFieldNames()))))) {
                return false;
            }
            for (int i = 0; i < row.getArity(); i++) {
                Object field = names == null ? row.getField(i) : row.getField(rowType.getFieldNames()[i]);
                if (!isNullOrFits(field, rowType.getTypeAt(i))) {
                    return false;
                }
            }
            return true;
        }
        if (type instanceof TupleTypeInfo<?> tupleType && value instanceof Tuple tuple) {
            for (int i = 0; i < tuple.getArity(); i++) {
                if (!fits(tuple.getField(i), tupleType.getTypeAt(i))) {
                    return false;
                }
            }
            return value.getClass() == type.getTypeClass();
        }
        if (type instanceof ObjectArrayTypeInfo<?, ?> array) {
            for (int i = 0; i < Array.getLength(value); i++) {
                if (!isNullOrFits(Array.get(value, i), array.getComponentInfo())) {
                    return false;
                }
            }
            return value.getClass() == type.getTypeClass();
        }
        if (type instanceof ListTypeInfo<?> list) {
            return allFit((List<?>) value, list.getElementTypeInfo());
        }
        if (type instanceof TopListType<?> list) {
            return allFit((List<?>) value, list.elements);
        }
        if (type instanceof MapTypeInfo<?, ?> mapType && value instanceof Map<?, ?> map) {
            return allFit(map.keySet(), mapType.getKeyTypeInfo())
                    && map.values().stream().allMatch(each -> isNullOrFits(each, mapType.getValueTypeInfo()));
        }
        return false;
    }

    private static boolean isDeclaredInFull(Field field) {
        return field.getGenericType() instanceof Class<?> declared && hasOneShape(declared);
    }

    private static boolean isNullOrFits(@Nullable Object value, TypeInformation<?> type) {
        return value == null || fits(value, type);
    }

    private static boolean allFit(Collection<?> values, TypeInformation<?> type) {
        return values.stream().allMatch(value -> fits(value, type));
    }

    private static @Nullable Object get(Field field, Object owner) {
        try {
            field.setAccessible(true);
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
