package io.mullion;

import java.util.function.DoubleSupplier;

/**
 * A counter or gauge of a job, to bind to a metrics library.
 *
 * @param name words with dots between them, such as {@code mullion.elements.late}. A time ends in {@code .seconds}
 * @param description one sentence
 * @param isCounter whether it only rises. Counts of elements and results go on from a checkpoint
 * @param value reads it, from any thread and without waiting, so it may be a moment old. It gives NaN while there is no
 *     value, as for the lag before the first watermark
 */
public record Metric(String name, String description, boolean isCounter, DoubleSupplier value) {}
