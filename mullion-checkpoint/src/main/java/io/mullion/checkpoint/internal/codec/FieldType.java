package io.mullion.checkpoint.internal.codec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type of a stored field, without its arguments.
 *
 * @param element the name of the class or the type variable, or for an array that of its elements
 * @param dimensions 0 unless it is an array
 * @param jdkClass the whole type, if it is the JDK's
 */
record FieldType(String element, int dimensions, @Nullable Class<?> jdkClass) {
    private static final List<Class<?>> PRIMITIVES = List.of(
            long.class, int.class, short.class, byte.class, char.class, boolean.class, double.class, float.class);

    /** Takes a type as Java writes it. */
    static FieldType parse(String typeName) {
        String raw = typeName.replaceAll("<.*>", "");
        String element = raw.replace("[]", "");
        int dimensions = (raw.length() - element.length()) / 2;
        Class<?> known = PRIMITIVES.stream()
                .filter(primitive -> primitive.getName().equals(element))
                .findAny()
                .orElse(null);
        known = known != null ? known : ClassCatalog.load(element, ClassLoader.getPlatformClassLoader());
        for (int i = 0; known != null && i < dimensions; i++) {
            known = known.arrayType();
        }
        return new FieldType(element, dimensions, known);
    }

    /** Returns what {@link Class#getName} gives for an array of a class. */
    static String arrayName(String element, int dimensions) {
        return dimensions == 0 ? element : "[".repeat(dimensions) + "L" + element + ";";
    }
}
