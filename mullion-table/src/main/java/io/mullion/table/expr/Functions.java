package io.mullion.table.expr;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions by name. */
final class Functions {
    private static final Map<String, ScalarFunction> ALL = new LinkedHashMap<>();

    static {
        for (ScalarFunction[] family : List.<ScalarFunction[]>of(
                NumberFunction.values(), TextFunction.values(), RegexpFunction.values(), TimeFunction.values())) {
            for (ScalarFunction function : family) {
                ALL.put(nameOf(function), function);
            }
        }
    }

    private Functions() {}

    static @Nullable ScalarFunction named(String name) {
        return ALL.get(name);
    }

    static Set<String> names() {
        return ALL.keySet();
    }

    static String nameOf(ScalarFunction function) {
        return function.name().toLowerCase(Locale.ROOT);
    }
}
