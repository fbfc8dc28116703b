package io.mullion.process;

/** Given to {@link RichFunction#open}. As in Flink, it has nothing to offer. */
public interface OpenContext {}
