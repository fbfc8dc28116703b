package io.mullion.functions;

import java.io.Serializable;

/**
 * Measures how far one element is from another.
 *
 * @param <DATA> the type of the elements
 */
@FunctionalInterface
public interface DeltaFunction<DATA> extends Serializable {
    /** Returns the distance from the older element to the newer. */
    double getDelta(DATA oldDataPoint, DATA newDataPoint) throws Exception;
}
