package io.mullion;

/**
 * How a job runs one window definition.
 *
 * @param name the definition's name, which by default describes its assigner
 * @param algorithm {@code general}, {@code aligned}, {@code session}, {@code counted} or {@code batch}
 * @param layout how the contents are kept: {@code per-window}, {@code tumbling}, {@code slices}, {@code buffered
 *     slices} or {@code queue}
 * @param reason why the planner chose so, and for a slow choice what stands in the way of a faster one
 */
public record WindowPlan(String name, String algorithm, String layout, String reason) {
    @Override
    public String toString() {
        return name + ": " + algorithm + ", " + layout + " (" + reason + ")";
    }
}
