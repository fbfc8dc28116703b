package io.mullion.connect;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The position of a job that the runner drives: the positions of all its sources and sinks, by name. The keys are a
 * format, which docs/internals/checkpoint-format.md lists.
 */
final class StoredPositions {
    private static final String STATE = "connect";
    private static final String RUNNING = "running";
    private static final String FINISHED = "finished";
    private static final String ENDED = "ended/";

    private final NavigableMap<String, String> entries;

    StoredPositions(Map<String, String> entries) {
        this.entries = new TreeMap<>(entries);
    }

    /** Begins those of a checkpoint. */
    static StoredPositions create(boolean finished) {
        return new StoredPositions(Map.of(STATE, finished ? FINISHED : RUNNING));
    }

    static boolean areIn(Map<String, String> position) {
        return List.of(RUNNING, FINISHED).contains(position.getOrDefault(STATE, ""));
    }

    boolean isFinished() {
        return FINISHED.equals(entries.get(STATE));
    }

    /** Stores a connector's position, and that it exists. */
    void put(String kind, String name, Map<String, String> position) {
        entries.put(kind + "/" + name, "");
        putEntries(kind, name, position);
    }

    void putEntries(String kind, String name, Map<String, String> values) {
        values.forEach((key, value) -> entries.put(kind + "/" + name + "/" + key, value));
    }

    Map<String, String> get(String kind, String name) {
        return Map.copyOf(under(kind + "/" + name + "/"));
    }

    /** Returns the names of the sources, or of the sinks. */
    Set<String> names(String kind) {
        Set<String> names = new TreeSet<>();
        under(kind + "/").keySet().forEach(rest -> names.add(rest.split("/", -1)[0]));
        return names;
    }

    private Map<String, String> under(String prefix) {
        Map<String, String> found = new HashMap<>();
        for (Map.Entry<String, String> entry : entries.tailMap(prefix).entrySet()) {
            if (!entry.getKey().startsWith(prefix)) {
                break;
            }
            found.put(entry.getKey().substring(prefix.length()), entry.getValue());
        }
        return found;
    }

    void putEnded(String source) {
        entries.put(ENDED + source, "");
    }

    boolean hasEnded(String source) {
        return entries.containsKey(ENDED + source);
    }

    Map<String, String> toMap() {
        return entries;
    }
}
