package io.mullion.checkpoint.internal.codec;

import io.mullion.codec.Codec;
import io.mullion.internal.codec.Codecs;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The classes that one job may store. Bytes name a class by a number, and only an allowed
 * class has one, so no stored bytes can make a job create any other.
 */
final class ClassCatalog {
    /** The numbers below this are those of {@link BuiltIns}. */
    static final int FIRST_NUMBER = 256;

    private static final int NUMBERS = (1 << 28) - 2 * FIRST_NUMBER;
    static final int DIMENSIONS = 4;

    private final Set<Type> seen = new HashSet<>();
    private final Set<Class<?>> allowed = new HashSet<>();
    private final Map<Class<?>, Codec<?>> codecs = new LinkedHashMap<>();
    private final Map<String, String> presentByFormerName = new TreeMap<>();
    private final List<Class<?>> renamed = new ArrayList<>();
    private final Set<ClassLoader> loaders = new LinkedHashSet<>();
    private Set<Class<?>> declared = Set.of();
    private FormerNames formerNames = FormerNames.NONE;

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
        if (!Codecs.isOfJdk(type) && codecOwner(type) == null) {
            ClassSchema.storedFields(type).forEach(field -> allow(field.getGenericType()));
            if (type.getGenericSuperclass() instanceof ParameterizedType parent) {
                allowAll(parent.getActualTypeArguments());
            }
            if (type.isSealed() && !type.isEnum()) {
                allowAll(type.getPermittedSubclasses());
            }
        }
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
        return Codecs.ownerOf(type, codecs.keySet());
    }

    Codec<?> codecOf(Class<?> owner) {
        return Objects.requireNonNull(codecs.get(owner));
    }

    /** It comes from the name alone, so it is the same in every job, whatever else that allows. */
    static int numberOf(String name) {
        CRC32C checksum = new CRC32C();
        checksum.update(name.getBytes(StandardCharsets.UTF_8));
        return FIRST_NUMBER + (int) (checksum.getValue() % NUMBERS);
    }

    /** Returns the allowed class, or array of one, whose name passes a test, or null. */
    @Nullable
    Class<?> find(Predicate<String> name) {
        for (Class<?> element : allowed) {
            Class<?> type = element;
            for (int depth = 0; depth <= DIMENSIONS; depth++, type = type.arrayType()) {
                if (name.test(type.getName())) {
                    return type;
                }
            }
        }
        return null;
    }

    int size() {
        return allowed.size();
    }

    boolean hasCodec(Class<?> type) {
        return codecs.containsKey(type);
    }

    ClassSchema schemaOf(Class<?> type) {
        return ClassSchema.of(type, declared.contains(type), hasCodec(type));
    }

    void allowFormerName(Class<?> type, String formerName) {
        String other = presentByFormerName.put(formerName, type.getName());
        if (other != null && !other.equals(type.getName())) {
            throw new IllegalArgumentException(formerName + " is the former name of both " + other + " and "
                    + type.getName() + ". Give it to one.");
        }
        renamed.add(type);
    }

    FormerNames formerNames() {
        return formerNames;
    }

    /** Notes where the classes of a function come from, since those of its state descriptors will too. */
    void addLoaderOf(Object function) {
        if (!Codecs.isOfJdk(function.getClass())) {
            loaders.add(function.getClass().getClassLoader());
        }
    }

    void endDeclarations() {
        declared = new HashSet<>(allowed);
        declared.addAll(codecs.keySet());
        // They do not count as declared, so that the former name can be left out later.
        renamed.forEach(this::allow);
        // A name that is in use again means its new class.
        allowed.forEach(type -> presentByFormerName.remove(type.getName()));
        formerNames = new FormerNames(presentByFormerName);
        Optional.ofNullable(Thread.currentThread().getContextClassLoader()).ifPresent(loaders::add);
    }

    /**
     * Returns the class that has a stored name now, or null. One that only a state descriptor will declare is looked up
     * so that it can be compared now, which runs none of its code.
     */
    @Nullable
    Class<?> findAtStart(String name, boolean mustBeDeclared) {
        Class<?> type = find(name::equals);
        for (Iterator<ClassLoader> next = loaders.iterator(); type == null && !mustBeDeclared && next.hasNext(); ) {
            type = load(name, next.next());
        }
        return type;
    }

    static @Nullable Class<?> load(String name, ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }
}
