package io.mullion.table.plan;

import io.mullion.table.expr.DataType;
import io.mullion.table.expr.Expression;
import io.mullion.table.expr.FlagLocation;
import io.mullion.table.expr.InputValue;
import io.mullion.table.expr.SyntaxNode;
import io.mullion.table.row.Columns;
import io.mullion.table.spec.RowProgram;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each number and text that windows need its one place in a row. */
final class RowLayout {
    private final RowScope scope;
    private final List<String> numbers = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private final Map<String, String> doubles = new HashMap<>();
    /** By type and spelling. */
    private final Map<String, RowProgram.Computed> computed = new LinkedHashMap<>();

    RowLayout(RowScope scope) {
        this.scope = scope;
    }

    /**
     * Returns the place of a value among a row's texts, if it is one, and else among its numbers.
     *
     * @param doubleFor the place of an aggregate that takes it as a double, or null
     */
    int indexOf(SyntaxNode syntax, Expression value, @Nullable FlagLocation doubleFor) {
        List<String> list = value.type == DataType.TEXT ? texts : numbers;
        if (value instanceof InputValue input && value.type != DataType.TIME && !input.asWritten) {
            String name = scope.inputs().get(input.index).name();
            if (doubleFor != null) {
                doubles.putIfAbsent(name, doubleFor.flag() + " " + doubleFor.value());
            }
            if (!list.contains(name)) {
                list.add(name);
            }
            return list.indexOf(name);
        }
        String key = value.type + " " + syntax;
        RowProgram.Computed known = computed.get(key);
        if (known == null) {
            list.add(Columns.COMPUTED);
        }
        int index = known != null ? known.index() : list.size() - 1;
        if (known == null || (known.doubleFor() == null && doubleFor != null)) {
            computed.put(key, new RowProgram.Computed(syntax.asTyped(), index, value, doubleFor));
        }
        return index;
    }

    List<RowProgram.Computed> computed() {
        return List.copyOf(computed.values());
    }

    Columns columns(List<String> times, List<String> keys) {
        return new Columns(times, keys, List.copyOf(numbers), List.copyOf(texts), Map.copyOf(doubles));
    }
}
