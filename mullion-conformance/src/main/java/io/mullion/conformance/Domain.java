package io.mullion.conformance;

/** The kind of time that an assigner goes by. */
enum Domain {
    EVENT,
    PROCESSING
}
