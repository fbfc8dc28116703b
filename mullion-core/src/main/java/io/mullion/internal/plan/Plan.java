package io.mullion.internal.plan;

import java.io.Serializable;

/**
 * The planner's choice for one definition.
 *
 * @param strategy how it runs
 * @param reason why, and for a slow choice what stands in the way of a faster one
 */
public record Plan(Strategy strategy, String reason) implements Serializable {}
