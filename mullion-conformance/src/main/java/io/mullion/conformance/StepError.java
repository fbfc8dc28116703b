package io.mullion.conformance;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.Optional;

/** The ways in which a step fails. Each is known by its exception's class and by what the message is about. */
enum StepError {
    @JsonProperty("missing-timestamp")
    MISSING_TIMESTAMP(RuntimeException.class, "(no|without a) timestamp"),
    @JsonProperty("invalid-gap")
    INVALID_GAP(IllegalArgumentException.class, "gap"),
    @JsonProperty("window-state-on-sessions")
    WINDOW_STATE_ON_SESSIONS(UnsupportedOperationException.class, "window ?state");

    private final Class<? extends RuntimeException> type;
    private final String subject;

    StepError(Class<? extends RuntimeException> type, String subject) {
        this.type = type;
        this.subject = subject;
    }

    /** The kind of error that an exception stands for, if any. */
    static Optional<StepError> of(Throwable cause) {
        String message = String.valueOf(cause.getMessage());
        return Arrays.stream(values())
                .filter(kind -> kind.type.isInstance(cause) && message.matches("(?is).*(" + kind.subject + ").*"))
                .findFirst();
    }
}
