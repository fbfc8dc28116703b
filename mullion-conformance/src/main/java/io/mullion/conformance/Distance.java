package io.mullion.conformance;

/** The distances that delta triggers and evictors measure. */
enum Distance {
    RISE,
    ABS;

    double between(Element from, Element to) {
        long rise = to.value() - from.value();
        return (double) (this == ABS ? Math.abs(rise) : rise);
    }
}
