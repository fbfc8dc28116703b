package io.mullion.flink.internal;

import io.mullion.functions.Accessor;
import io.mullion.functions.AggregateFunction;
import io.mullion.internal.aggregate.BuiltIn;
import io.mullion.internal.aggregate.Top;
import io.mullion.internal.aggregate.WordAggregate;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.api.java.typeutils.MissingTypeInfo;
import org.jspecify.annotations.Nullable;

/** Works out Flink's types for the built-in aggregates, whose classes do not show them. */
final class BuiltInTypes {
    private BuiltInTypes() {}

    /** Returns the type of an aggregate's results, which may be missing. */
    static TypeInformation<?> result(BuiltIn aggregate, TypeInformation<?> elements) {
        if (aggregate instanceof WordAggregate<?, ?> word) {
            return word.box(0) instanceof Long ? Types.LONG : Types.DOUBLE;
        }
        Accessor<?, ?> accessor = accessorOf(aggregate);
        if (accessor != null) {
            return TypeHints.value(accessor, elements);
        }
        TypeInformation<?> shown = TypeHints.result(aggregate, AggregateFunction.class, 2, elements);
        // A job may give Flink a type for all lists, and the operators that follow may have stored values by it.
        return aggregate instanceof Top && (shown instanceof GenericTypeInfo || shown instanceof MissingTypeInfo)
                ? new TopListType<>(elements)
                : shown;
    }

    /** Returns the accessor of {@code first} or {@code last}, or else null. */
    static @Nullable Accessor<?, ?> accessorOf(Object aggregate) {
        return aggregate instanceof BuiltIn builtIn
                        && builtIn.parts().size() == 1
                        && builtIn.parts().get(0) instanceof Accessor<?, ?> accessor
                        && !(accessor instanceof AggregateFunction)
                ? accessor
                : null;
    }

    /** Returns the aggregates that {@code all} or {@code combine} runs, or else none. */
    static List<?> membersOf(Object aggregate) {
        return aggregate instanceof BuiltIn builtIn && accessorOf(aggregate) == null ? builtIn.parts() : List.of();
    }

    /** Tells whether an aggregate is or has a {@code top}, whose accumulator holds elements. */
    static boolean holdsElements(Object aggregate) {
        return aggregate instanceof Top || membersOf(aggregate).stream().anyMatch(BuiltInTypes::holdsElements);
    }

    /** Returns the types that the user's accessors and aggregates inside an aggregate show for what they store. */
    static List<TypeInformation<?>> declared(Object aggregate, TypeInformation<?> elements) {
        List<TypeInformation<?>> types = new ArrayList<>();
        Accessor<?, ?> accessor = accessorOf(aggregate);
        if (accessor != null) {
            types.add(TypeHints.value(accessor, elements));
        } else if (!(aggregate instanceof BuiltIn)) {
            types.add(TypeHints.argument(aggregate, AggregateFunction.class, 1, elements));
        }
        membersOf(aggregate).forEach(member -> types.addAll(declared(member, elements)));
        types.removeIf(MissingTypeInfo.class::isInstance);
        return types;
    }
}
