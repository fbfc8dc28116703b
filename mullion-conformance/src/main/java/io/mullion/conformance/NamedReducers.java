package io.mullion.conformance;

import io.mullion.functions.Combinable;
import io.mullion.functions.ReduceFunction;

/** The reduce functions that scenarios name. */
final class NamedReducers {
    private NamedReducers() {}

    static ReduceFunction<Element> of(FunctionSpec.Reduce kind, boolean combinable) {
        ReduceFunction<Element> plain = switch (kind) {
            case SUM -> (a, b) -> new Element(a.key(), a.value() + b.value());
            case MAX -> (a, b) -> b.value() > a.value() ? b : a;
            case LAST -> (a, b) -> b;
            case SUM_IN_PLACE -> (a, b) -> a.add(b.value());
        };
        return combinable ? (ReduceFunction<Element> & Combinable) plain::reduce : plain;
    }
}
