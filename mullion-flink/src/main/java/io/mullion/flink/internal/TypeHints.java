package io.mullion.flink.internal;

import io.mullion.functions.Accessor;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import org.apache.flink.api.common.functions.InvalidTypesException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.api.java.typeutils.MissingTypeInfo;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.api.java.typeutils.TypeExtractor;

/** Asks Flink for the types that a function's class shows. */
final class TypeHints {
    private TypeHints() {}

    /** Returns the type of a class without its type arguments. */
    static TypeInformation<?> ofClass(Class<?> type) {
        try {
            return TypeExtractor.createTypeInfo(type);
        } catch (InvalidTypesException needsArguments) {
            return Types.GENERIC(type);
        }
    }

    /** Returns a type argument of the function's interface. If it cannot be told, that fails only when it is needed. */
    @SuppressWarnings("unchecked") // A missing type stands for any.
    static <V> TypeInformation<V> argument(Object function, Class<?> kind, int index, TypeInformation<?> input) {
        try {
            return TypeExtractor.createTypeInfo(
                    kind, function.getClass(), index, input instanceof MissingTypeInfo ? null : input, null);
        } catch (InvalidTypesException e) {
            return (TypeInformation<V>)
                    (TypeInformation<?>) new MissingTypeInfo(function.getClass().getName(), e);
        }
    }

    /** Returns the type of the results, which a function states or else shows as a type argument. It may be missing. */
    @SuppressWarnings("unchecked") // It states the type of its own results.
    static <V> TypeInformation<V> result(Object function, Class<?> kind, int index, TypeInformation<?> input) {
        return function instanceof ResultTypeQueryable<?> stating
                ? (TypeInformation<V>) stating.getProducedType()
                : argument(function, kind, index, input);
    }

    /** Returns the type of an accessor's values, which may be missing. A lambda shows only their class. */
    static TypeInformation<?> value(Accessor<?, ?> accessor, TypeInformation<?> input) {
        TypeInformation<?> shown = result(accessor, Accessor.class, 1, input);
        Class<?> returned = shown instanceof MissingTypeInfo ? returnedBy(accessor) : Object.class;
        if (!KnownTypes.hasOneShape(returned)) {
            return shown;
        }
        TypeInformation<?> type = returned == input.getTypeClass() ? input : ofClass(returned);
        return type instanceof GenericTypeInfo ? shown : type;
    }

    private static Class<?> returnedBy(Object lambda) {
        try {
            Method serialize = lambda.getClass().getDeclaredMethod("writeReplace");
            return serialize.trySetAccessible() && serialize.invoke(lambda) instanceof SerializedLambda form
                    ? MethodType.fromMethodDescriptorString(
                                    form.getInstantiatedMethodType(),
                                    lambda.getClass().getClassLoader())
                            .returnType()
                    : Object.class;
        } catch (ReflectiveOperationException noLambda) {
            return Object.class;
        }
    }
}
