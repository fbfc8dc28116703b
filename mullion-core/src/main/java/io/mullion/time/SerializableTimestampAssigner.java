package io.mullion.time;

import java.io.Serializable;

/**
 * A timestamp assigner that can be part of a {@link WatermarkStrategy}.
 *
 * @param <T> the type of the elements
 */
@FunctionalInterface
public interface SerializableTimestampAssigner<T> extends TimestampAssigner<T>, Serializable {}
