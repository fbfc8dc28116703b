package io.mullion;

import io.mullion.internal.util.Phrases;
import java.time.ZoneOffset;
import java.util.List;
import java.util.StringJoiner;

/**
 * A look into a job. A watermark is {@code Long.MIN_VALUE} until there is one, and {@code Long.MAX_VALUE} at the end of
 * the input.
 *
 * @param inputs the inputs, in the order in which they were defined
 * @param definitions the window definitions, in the same order
 */
public record Inspection(List<InputState> inputs, List<DefinitionState> definitions) {
    /**
     * One input.
     *
     * @param name its name
     * @param watermark its own watermark
     * @param idle whether other inputs may move the watermark without it
     */
    public record InputState(String name, long watermark, boolean idle) {}

    /**
     * One window definition.
     *
     * @param name its name
     * @param watermark the watermark that has reached it
     * @param heldBackBy the names of the inputs without which that cannot rise. None, if all are idle or have ended
     * @param liveKeys the keys that have state
     * @param openWindows the windows of all keys that have not been cleaned up
     * @param largestKeys up to ten keys, the one with the most buffered elements first, and then by bytes
     */
    public record DefinitionState(
            String name,
            long watermark,
            List<String> heldBackBy,
            long liveKeys,
            long openWindows,
            List<LargeKey> largestKeys) {}

    /**
     * How much one key holds.
     *
     * @param key the key
     * @param windows its open windows
     * @param bufferedElements the elements that it keeps for a window function or an evictor
     * @param bytes the rest of its state, as it would be stored; a rough guess if the job stores nothing
     */
    public record LargeKey(Object key, long windows, long bufferedElements, long bytes) {}

    /** Returns a few lines for each definition, with times in UTC. */
    @Override
    public String toString() {
        StringJoiner lines = new StringJoiner("\n");
        for (InputState input : inputs) {
            lines.add("input " + input.name + ": watermark " + Phrases.time(input.watermark, ZoneOffset.UTC)
                    + (input.idle ? ", idle" : ""));
        }
        for (DefinitionState each : definitions) {
            lines.add(each.name + ": watermark " + Phrases.time(each.watermark, ZoneOffset.UTC)
                    + (each.heldBackBy.isEmpty() ? "" : ", held back by " + String.join(" and ", each.heldBackBy))
                    + "; live keys " + each.liveKeys + ", open windows " + each.openWindows);
            for (LargeKey key : each.largestKeys) {
                lines.add("  " + key.key + ": windows " + key.windows + ", buffered elements " + key.bufferedElements
                        + ", bytes " + key.bytes);
            }
        }
        return lines.toString();
    }
}
