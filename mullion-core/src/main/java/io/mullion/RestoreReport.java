package io.mullion;

import io.mullion.internal.checkpoint.StepSignature;
import io.mullion.internal.restore.RestorePlan;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a job got from the checkpoint that it started from. A window is called by its name, else by its uid, and else by
 * its place, such as {@code window 2}.
 */
public final class RestoreReport {
    static final RestoreReport NONE = new RestoreReport(null);

    private final boolean fromCheckpoint;
    private final List<String> restoredWindows;
    private final Map<String, String> formerNames;
    private final List<String> emptyWindows;
    private final List<String> discardedWindows;
    private final List<String> addedInputs;
    private final List<String> removedInputs;

    RestoreReport(@Nullable RestorePlan plan) {
        fromCheckpoint = plan != null;
        restoredWindows = plan == null ? List.of() : plan.present(StepSignature.Kind.WINDOW, true);
        formerNames = plan == null ? Map.of() : plan.formerNames();
        emptyWindows = plan == null ? List.of() : plan.present(StepSignature.Kind.WINDOW, false);
        discardedWindows = plan == null ? List.of() : plan.dropped(StepSignature.Kind.WINDOW);
        addedInputs = plan == null ? List.of() : plan.present(StepSignature.Kind.INPUT, false);
        removedInputs = plan == null ? List.of() : plan.dropped(StepSignature.Kind.INPUT);
    }

    /** Tells whether there was a checkpoint. If there was none, all the lists are empty. */
    public boolean isFromCheckpoint() {
        return fromCheckpoint;
    }

    /** Returns the windows that have their stored state. */
    public List<String> restoredWindows() {
        return restoredWindows;
    }

    /** Returns the former name of each restored window that was renamed, by what it is called now. */
    public Map<String, String> formerNames() {
        return formerNames;
    }

    /** Returns the windows that started empty, because they were added, or changed and their state was discarded. */
    public List<String> emptyWindows() {
        return emptyWindows;
    }

    /** Returns the stored windows whose state was discarded, as {@link JobOptions#withDiscardableState} allowed. */
    public List<String> discardedWindows() {
        return discardedWindows;
    }

    /** Returns the inputs that the checkpoint did not have. They start without a watermark. */
    public List<String> addedInputs() {
        return addedInputs;
    }

    /** Returns the inputs that only the checkpoint had. */
    public List<String> removedInputs() {
        return removedInputs;
    }

    /** Returns one line, for a log. */
    @Override
    public String toString() {
        return !fromCheckpoint
                ? "Started without a checkpoint."
                : "Started from a checkpoint."
                        + sentence(
                                "Restored",
                                restoredWindows.stream()
                                        .map(this::withFormerName)
                                        .toList())
                        + sentence("Started empty", emptyWindows)
                        + sentence("Discarded", discardedWindows) + sentence("Added inputs", addedInputs)
                        + sentence("Removed inputs", removedInputs);
    }

    private String withFormerName(String window) {
        return formerNames.containsKey(window) ? window + " (was " + formerNames.get(window) + ")" : window;
    }

    private static String sentence(String what, List<String> names) {
        return names.isEmpty() ? "" : " " + what + ": " + String.join(", ", names) + ".";
    }
}
