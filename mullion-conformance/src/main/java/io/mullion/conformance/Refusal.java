package io.mullion.conformance;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Optional;

/** The ways in which a set-up is refused. */
enum Refusal {
    @JsonProperty("invalid-argument")
    INVALID_ARGUMENT,
    @JsonProperty("trigger-cannot-merge")
    TRIGGER_CANNOT_MERGE;

    /** The kind of refusal that an exception stands for, if any. */
    static Optional<Refusal> of(RuntimeException e) {
        if (e instanceof IllegalArgumentException) {
            return Optional.of(INVALID_ARGUMENT);
        }
        if (e instanceof UnsupportedOperationException
                && String.valueOf(e.getMessage()).matches("(?is)(?=.*trigger)(?=.*merg).*")) {
            return Optional.of(TRIGGER_CANNOT_MERGE);
        }
        return Optional.empty();
    }
}
