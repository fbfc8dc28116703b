package io.mullion.table.aggregate;

import io.mullion.sketches.DistinctCount;
import io.mullion.sketches.Quantiles;
import io.mullion.table.spec.RulesVersion;

/**
 * How far a run's percentiles and distinct counts are exact. A run that release 0.1.0 began keeps that release's
 * accumulators, whose limit of 1,000 also counts equal numbers.
 *
 * @param limit how many different values a window may have. Accumulators store it
 */
public record Exactness(int limit, RulesVersion rules) {
    private static final int LIMIT = 100_000;

    /** Each slice keeps an accumulator, with the values of up to a whole window. */
    private static final int LIMIT_WITH_OVERLAP = 1_000;

    /**
     * Returns the exactness of a run.
     *
     * @param always whether nothing may be an estimate
     * @param overlapping whether windows share rows
     */
    public static Exactness of(boolean always, boolean overlapping, RulesVersion rules) {
        boolean small = overlapping || rules == RulesVersion.V1;
        return new Exactness(always ? Integer.MAX_VALUE : small ? LIMIT_WITH_OVERLAP : LIMIT, rules);
    }

    Quantiles newQuantiles() {
        return rules == RulesVersion.V1 ? new Quantiles() : new Quantiles(limit);
    }

    DistinctCount newDistinctCount() {
        return rules == RulesVersion.V1 ? new DistinctCount() : new DistinctCount(limit);
    }

    /** Whether the percentiles of one column share their numbers. */
    boolean sharesNumbers() {
        return rules != RulesVersion.V1;
    }

    /** Release 0.1.0 did not, so a count would lack the results from before the resume. */
    boolean marksEstimates() {
        return rules != RulesVersion.V1;
    }
}
