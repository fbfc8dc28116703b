package io.mullion.table.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function of values. A new one is a constant and a case in the enum of its family, and can do nothing but compute.
 */
interface ScalarFunction {
    /**
     * The types of a function.
     *
     * @param least how many of the parameters must be given
     */
    record Signature(DataType result, int least, List<DataType> parameters) {
        Signature(DataType result, int least, DataType... parameters) {
            this(result, least, List.of(parameters));
        }
    }

    /** It gets no missing argument, since one makes the result missing. It may throw {@link BadValueException}. */
    interface Body {
        /** Returns a {@code String}, a {@code BigDecimal}, an {@code Integer}, a {@code Boolean} or null. */
        @Nullable
        Object apply(FunctionArguments arguments);
    }

    /** In upper case. */
    String name();

    Signature signature();

    /** Checks and prepares the arguments that must be constant. */
    Body bind(List<Term> arguments);

    /** Whether the last digit of its result is rounded. */
    default boolean rounds() {
        return false;
    }
}
