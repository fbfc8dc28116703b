package io.mullion.state;

/** Where a job keeps its state. Instances come from Mullion's own modules; without one, state lives on the heap. */
public interface StateBackend {}
