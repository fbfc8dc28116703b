package io.mullion.conformance;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which functions turn a window's elements into a text. */
record FunctionSpec(
        @MayBeAbsent @Nullable Reduce reduce,
        @MayBeAbsent @Nullable Aggregate aggregate,
        Kind window,
        boolean sorted,

        @MayBeAbsent @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        List<Counter> counters)
        implements Serializable {

    enum Reduce {
        SUM,
        MAX,
        LAST,
        /** Extension: a sum that changes its first argument. */
        SUM_IN_PLACE
    }

    /** All from {@link #HASH} on are extensions. */
    enum Aggregate {
        COUNT,
        AVERAGE,
        COLLECT,
        /** Depends on the order of its elements, and its {@code merge} throws. */
        HASH,
        /** A sum whose result is null when it is even. */
        ODD_SUM,
        /** Sum and count; the result is the accumulator itself. */
        HAND_OUT,
        /** Sum and count; taking the result spoils the accumulator. */
        WRECK,
        BUILT_IN_COUNT,
        BUILT_IN_SUM,
        BUILT_IN_MIN,
        BUILT_IN_MAX,
        /** The sum, and 1,000 for each element. */
        BUILT_IN_FOUR_WORDS,
        /** The same, from more words than a key has room for. */
        BUILT_IN_FIVE_WORDS
    }

    enum Kind {
        NONE,
        APPLY,
        PROCESS
    }

    enum Counter {
        WINDOW,
        GLOBAL
    }

    FunctionSpec {
        if (reduce != null && aggregate != null) {
            throw new IllegalArgumentException("a function has at most one of 'reduce' and 'aggregate'");
        }
        if (reduce == null && aggregate == null && window == Kind.NONE) {
            throw new IllegalArgumentException("a function needs a reduce, an aggregate or a window function");
        }
        if (counters != null && window != Kind.PROCESS) {
            throw new IllegalArgumentException("only a process function has counters");
        }
    }

    boolean counts(Counter counter) {
        return counters != null && counters.contains(counter);
    }

    boolean buffersElements() {
        return reduce == null && aggregate == null;
    }

    /** Whether there is a reduce or aggregate that may be marked as combinable. */
    boolean canCombine() {
        return orderFree() && !buffersElements();
    }

    /** Whether the text is the same in whatever order the elements come. */
    boolean orderFree() {
        if (buffersElements() || aggregate == Aggregate.COLLECT) {
            return sorted;
        }
        return reduce != Reduce.LAST && aggregate != Aggregate.HASH;
    }
}
