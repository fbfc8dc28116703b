package io.mullion.table.spec;

import com.fasterxml.jackson.core.io.NumberOutput;

/** Spells doubles. */
public final class Doubles {
    private Doubles() {}

    /**
     * Gives the fewest digits that tell the value, as {@link Double#toString} does only from Java 19 on. Release 0.1.0
     * took whatever its Java gave, such as 1.9999999999999998E23 for 2e23.
     */
    public static String spell(double value, RulesVersion rules) {
        return rules == RulesVersion.V1 ? Double.toString(value) : NumberOutput.toString(value, true);
    }
}
