package io.mullion.state;

/** Where a job keeps its checkpoints. Instances come from Mullion's own modules, such as {@code CheckpointFolder}. */
public interface CheckpointStorage {}
