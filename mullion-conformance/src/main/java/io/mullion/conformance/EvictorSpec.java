package io.mullion.conformance;

import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** Which evictor a scenario uses. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
sealed interface EvictorSpec {
    record None() implements EvictorSpec {}

    record Count(long count, boolean after) implements EvictorSpec {}

    record Time(long size, boolean after) implements EvictorSpec {}

    record Delta(long threshold, Distance delta, boolean after) implements EvictorSpec {}

    /** Extension: the user-written {@link SieveEvictor}. */
    record Sieve(long modulus) implements EvictorSpec {}
}
