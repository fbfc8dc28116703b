package io.mullion.internal.checkpoint;

/** Stands for a file that checkpoints share. A host only hands it back, to say that a file is the same as before. */
public interface Attachment {}
