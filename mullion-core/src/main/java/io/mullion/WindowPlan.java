package io.mullion;

import io.mullion.internal.flow.WindowStage;
import io.mullion.internal.plan.Plan;
import io.mullion.internal.plan.Windowing;

/**
 * What one window definition does, and how a job runs it. The descriptions and the reason are for people to read.
 *
 * @param name the definition's name, which by default is that of its assigner
 * @param assigner the windows, in plain words
 * @param trigger when they fire, with their lateness and what becomes of quiet keys
 * @param evictor what is removed around a firing, or {@code none}
 * @param algorithm {@code general}, {@code aligned}, {@code session}, {@code counted}, {@code batch} or {@code trailing}
 * @param layout how the contents are kept: {@code per-window}, {@code tumbling}, {@code slices}, {@code buffered
 *     slices}, {@code queue} or {@code shared elements}
 * @param reason why the planner chose so, and for a slow choice what would make it fast
 */
public record WindowPlan(
        String name, String assigner, String trigger, String evictor, String algorithm, String layout, String reason) {
    static WindowPlan of(WindowStage<?, ?, ?, ?> stage, Plan plan) {
        Windowing<?, ?> windowing = stage.definition.windowing();
        return new WindowPlan(
                stage.name(),
                windowing.assigner().describe(),
                windowing.describeFirings(),
                windowing.evictor() == null ? "none" : windowing.evictor().describe(),
                plan.strategy().algorithm(),
                plan.strategy().layout(),
                plan.reason());
    }

    /** Returns the name, and a line for each part. */
    @Override
    public String toString() {
        return name + "\n  windows:   " + assigner + "\n  trigger:   " + trigger + "\n  evictor:   " + evictor
                + "\n  algorithm: " + algorithm + ", " + layout + " (" + reason + ")";
    }
}
