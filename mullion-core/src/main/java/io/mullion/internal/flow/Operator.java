package io.mullion.internal.flow;

/** A part of a running job that has a life cycle, or follows the clock. */
interface Operator {
    default void open() throws Exception {}

    default void close() throws Exception {}

    /** Is told that the clock has moved. */
    default void tick(long now) throws Exception {}
}
