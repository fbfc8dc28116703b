package io.mullion.cli.resume;

import io.mullion.cli.error.DataException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a checkpoint holds beside the windows: named values, which each part of a run stores for itself. The names and
 * their meanings are a format, listed in docs/command.md. Add to it, but change nothing.
 */
public final class RunPosition {
    private static final String VERSION = "2";

    private final Map<String, String> values = new HashMap<>();
    private final String folder;

    /** @param folder where the checkpoints are, for messages */
    public RunPosition(String folder, boolean finished) {
        this.folder = folder;
        put("version", VERSION);
        put("finished", finished);
    }

    /** Takes the position of a checkpoint. */
    public RunPosition(String folder, Map<String, String> stored) {
        this.folder = folder;
        values.putAll(stored);
        if (!List.of("1", VERSION).contains(text("version"))) {
            throw refusal("another release of Mullion wrote it", "Use that release");
        }
    }

    /** Whether the outputs are complete. */
    public boolean isFinished() {
        return flag("finished");
    }

    public void put(String name, Object value) {
        String before = values.put(name, value.toString());
        if (before != null && !before.equals(value.toString())) {
            throw new IllegalStateException("Two parts of the run store " + name);
        }
    }

    /** Stores a list as {@code name.1}, {@code name.2} and so on. */
    public void putAll(String name, List<?> list) {
        for (int i = 0; i < list.size(); i++) {
            put(name + "." + (i + 1), list.get(i));
        }
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public String text(String name) {
        String value = values.get(name);
        if (value == null) {
            throw refusal("it has no " + name, "Use the command that wrote it");
        }
        return value;
    }

    public List<String> texts(String name) {
        List<String> list = new ArrayList<>();
        while (has(name + "." + (list.size() + 1))) {
            list.add(text(name + "." + (list.size() + 1)));
        }
        return list;
    }

    public long number(String name) {
        return Long.parseLong(text(name));
    }

    public boolean flag(String name) {
        return Boolean.parseBoolean(text(name));
    }

    public Map<String, String> toMap() {
        return Collections.unmodifiableMap(values);
    }

    /** Says why the run cannot go on from here. */
    public DataException refusal(String cause, String cure) {
        return new DataException(refusal(folder, cause, cure));
    }

    static String refusal(String folder, String cause, String cure) {
        return "Cannot resume from the checkpoint in " + folder + ": " + cause + ". " + cure + ", or delete " + folder
                + " to start again from the first row.";
    }
}
