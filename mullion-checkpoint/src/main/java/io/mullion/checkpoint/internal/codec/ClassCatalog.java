package io.mullion.checkpoint.internal.codec;

import io.mullion.codec.Codec;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The classes that one job may store, and those that it has stored. Bytes name a class by a number, and only an allowed
 * class has one, so no stored bytes can make a job create any other.
 */
final class ClassCatalog {
    /** The numbers below this are those of {@link BuiltIns}. */
    private static final int FIRST_NUMBER = 256;

    private static final int NUMBERS = (1 << 28) - 2 * FIRST_NUMBER;
    private static final int DIMENSIONS = 4;

    private final Set<Type> seen = new HashSet<>();
    private final Set<Class<?>> allowed = new HashSet<>();
    private final Map<Class<?>, Codec<?>> codecs = new LinkedHashMap<>();
    private final Map<String, ClassSchema> stored = new TreeMap<>();
    private Set<Class<?>> declared = Set.of();

    /** Allows each class that a type mentions, and whatever their fields and their sealed hierarchies lead to. */
    void allow(Type type) {
        if (!seen.add(type)) {
            return;
        }
        if (type instanceof Class<?> plain) {
            allowClass(plain);
        } else if (type instanceof ParameterizedType generic) {
            allow(generic.getRawType());
            allowAll(generic.getActualTypeArguments());
        } else if (type instanceof GenericArrayType array) {
            allow(array.getGenericComponentType());
        } else if (type instanceof WildcardType wildcard) {
            allowAll(wildcard.getUpperBounds());
        } else if (type instanceof TypeVariable<?> variable) {
            allowAll(variable.getBounds());
        }
    }

    private void allowAll(Type[] types) {
        Arrays.stream(types).forEach(this::allow);
    }

    private void allowClass(Class<?> type) {
        if (type.isArray()) {
            allow(type.getComponentType());
            return;
        }
        allowed.add(type);
        if (!isOfJdk(type) && codecOwner(type) == null) {
            ClassSchema.storedFields(type).forEach(field -> allow(field.getGenericType()));
            if (type.getGenericSuperclass() instanceof ParameterizedType parent) {
                allowAll(parent.getActualTypeArguments());
            }
            if (type.isSealed() && !type.isEnum()) {
                allowAll(type.getPermittedSubclasses());
            }
        }
    }

    static boolean isOfJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    void allow(Class<?> type, Codec<?> codec) {
        codecs.put(type, codec);
        allow(type);
    }

    boolean isAllowed(Class<?> type) {
        return type.isArray() ? isAllowed(type.getComponentType()) : type.isPrimitive() || allowed.contains(type);
    }

    /** Returns the nearest class or interface of this class that has a codec, or null. */
    @Nullable
    Class<?> codecOwner(Class<?> type) {
        Class<?> nearest = null;
        for (Class<?> owner : codecs.keySet()) {
            if (owner.isAssignableFrom(type) && (nearest == null || nearest.isAssignableFrom(owner))) {
                nearest = owner;
            }
        }
        return nearest;
    }

    Codec<?> codecOf(Class<?> owner) {
        return Objects.requireNonNull(codecs.get(owner));
    }

    /** It comes from the name alone, so it is the same in every job, whatever else that allows. */
    static int numberOf(Class<?> type) {
        CRC32C checksum = new CRC32C();
        checksum.update(type.getName().getBytes(StandardCharsets.UTF_8));
        return FIRST_NUMBER + (int) (checksum.getValue() % NUMBERS);
    }

    /** Returns the allowed class, or array of one, that has a number. */
    Class<?> classOf(int number) {
        for (Class<?> element : allowed) {
            Class<?> type = element;
            for (int depth = 0; depth <= DIMENSIONS; depth++, type = type.arrayType()) {
                if (numberOf(type) == number) {
                    return type;
                }
            }
        }
        throw new Unstorable("A stored value is of a class that this definition has not declared, one of "
                + stored.keySet() + ". Register it with Pipeline.registerType");
    }

    /** Notes that values of a class are about to be written or read. */
    void use(Class<?> type) {
        if (type.isArray() && !codecs.containsKey(type)) {
            if (type.getName().lastIndexOf('[') >= DIMENSIONS) {
                throw Unstorable.because(type, "it has more than " + DIMENSIONS + " dimensions", "Use lists");
            }
            return;
        }
        ClassSchema shape = shapeOf(type);
        ClassSchema before = stored.get(type.getName());
        String change = before == null ? null : before.whyUnreadableAs(shape);
        if (change != null) {
            throw new Unstorable("The checkpoint is from another definition: " + change + ". Change that back");
        }
        stored.put(type.getName(), shape);
    }

    private ClassSchema shapeOf(Class<?> type) {
        return ClassSchema.of(type, declared.contains(type), codecOwner(type) == type);
    }

    void endDeclarations() {
        declared = new HashSet<>(allowed);
        declared.addAll(codecs.keySet());
    }

    List<ClassSchema> stored() {
        return List.copyOf(stored.values());
    }

    /** Takes over the stored classes of a checkpoint, and returns each way in which this job's differ. */
    List<String> adopt(List<ClassSchema> shapes) {
        List<String> differences = new ArrayList<>();
        for (ClassSchema shape : shapes) {
            stored.put(shape.name(), shape);
            Class<?> type = declared.stream()
                    .filter(each -> each.getName().equals(shape.name()))
                    .findAny()
                    .orElse(null);
            if (type == null && !shape.declared()) {
                type = peek(shape.name());
            }
            String difference = type != null
                    ? shape.whyUnreadableAs(shapeOf(type))
                    : shape.declared()
                            ? "it holds a " + shape.name() + ", which this pipeline neither declares nor registers"
                            : null;
            if (difference != null) {
                differences.add(difference);
            }
        }
        return differences;
    }

    /** Finds a class that only a state descriptor will declare, to compare it now. It runs none of the class's code. */
    private static @Nullable Class<?> peek(String name) {
        try {
            return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException comparedWhenUsed) {
            return null;
        }
    }
}
