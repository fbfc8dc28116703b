package io.mullion.flink.internal;

import org.apache.flink.api.common.functions.InvalidTypesException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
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

    /** The same for the type of the results, which a function may also state. */
    @SuppressWarnings("unchecked") // It states the type of its own results.
    static <V> TypeInformation<V> result(Object function, Class<?> kind, int index, TypeInformation<?> input) {
        return function instanceof ResultTypeQueryable<?> stating
                ? (TypeInformation<V>) stating.getProducedType()
                : argument(function, kind, index, input);
    }
}
