package io.mullion.checkpoint.internal.codec;

import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums up which code some functions are: their classes, the methods behind lambdas, and the constants that they hold. */
final class CodeFingerprint {
    private static final int DEPTH = 6;

    private CodeFingerprint() {}

    /** Lists hold further functions, to any depth. */
    static int of(List<?> functions) {
        int sum = 0;
        for (Object each : functions) {
            sum = 31 * sum + (each instanceof List<?> list ? of(list) : of(each, DEPTH));
        }
        return sum;
    }

    private static int of(@Nullable Object part, int depth) {
        if (part == null || depth == 0) {
            return 0;
        } else if (part instanceof String
                || part instanceof Number
                || part instanceof Boolean
                || part instanceof Enum) {
            return part.toString().hashCode();
        }
        SerializedLambda lambda = Signatures.describe(part);
        int sum = (lambda != null
                        ? lambda.getImplClass() + lambda.getImplMethodName()
                        : part.getClass().isSynthetic() ? "" : part.getClass().getName())
                .hashCode();
        for (int i = 0; lambda != null && i < lambda.getCapturedArgCount(); i++) {
            sum = 31 * sum + of(lambda.getCapturedArg(i), depth - 1);
        }
        for (Field field : part.getClass().isRecord() ? ClassSchema.storedFields(part.getClass()) : List.<Field>of()) {
            sum = 31 * sum + of(valueOf(field, part), depth - 1);
        }
        return sum;
    }

    private static @Nullable Object valueOf(Field field, Object record) {
        try {
            return field.trySetAccessible() ? field.get(record) : null;
        } catch (IllegalAccessException hidden) {
            return null;
        }
    }
}
