package io.mullion.checkpoint.internal.codec;

import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads from a function's class which types it works on. */
final class Signatures {
    private Signatures() {}

    /**
     * Returns a type argument of the function's interface or base class, or {@code Object}. For a lambda, whose class
     * has none, the first is taken to be the type of its first parameter, and any other that of its result.
     */
    static Type argument(Object function, Class<?> kind, int index) {
        SerializedLambda lambda = describe(function);
        if (lambda != null) {
            MethodType method = MethodType.fromMethodDescriptorString(
                            lambda.getInstantiatedMethodType(),
                            function.getClass().getClassLoader())
                    .wrap();
            return index == 0 ? method.parameterType(0) : method.returnType();
        }
        Map<Type, Type> bindings = new HashMap<>();
        bind(function.getClass(), bindings);
        Type type = kind.getTypeParameters()[index];
        while (type instanceof TypeVariable<?> && bindings.containsKey(type)) {
            type = bindings.remove(type);
        }
        return Objects.requireNonNull(type);
    }

    private static void bind(@Nullable Type type, Map<Type, Type> bindings) {
        if (type instanceof ParameterizedType generic) {
            Class<?> raw = (Class<?>) generic.getRawType();
            for (int i = 0; i < raw.getTypeParameters().length; i++) {
                bindings.put(raw.getTypeParameters()[i], generic.getActualTypeArguments()[i]);
            }
            bind(raw, bindings);
        } else if (type instanceof Class<?> plain) {
            bind(plain.getGenericSuperclass(), bindings);
            for (Type each : plain.getGenericInterfaces()) {
                bind(each, bindings);
            }
        }
    }

    /** A serializable lambda can describe itself, and nothing is serialized for that. Anything else gives null. */
    static @Nullable SerializedLambda describe(Object lambda) {
        if (!lambda.getClass().isSynthetic()) {
            return null;
        }
        try {
            Method describe = lambda.getClass().getDeclaredMethod("writeReplace");
            describe.setAccessible(true);
            return (SerializedLambda) describe.invoke(lambda);
        } catch (ReflectiveOperationException | InaccessibleObjectException hidden) {
            return null;
        }
    }
}
