package io.mullion.internal.restore;

import io.mullion.internal.checkpoint.CheckpointHead;
import io.mullion.internal.checkpoint.MismatchException;
import io.mullion.internal.checkpoint.StepSignature;
import io.mullion.internal.checkpoint.StoredSetting;
import io.mullion.internal.flow.PipelineSignature;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Which stored steps are read, into which present ones, and which windows are discarded. It refuses any other loss. */
public final class RestorePlan {
    private static final String CURE_FOR_TIE =
            "Give each window a name in the pipeline that took the checkpoint, take another"
                    + " checkpoint with that, and keep the names. If you removed one of them, it is enough to discard that one";
    private static final String CURE = "Change that back";

    private final StepPairs pairs;
    private final Set<String> discardable;
    private final Set<Integer> discarded = new TreeSet<>();

    RestorePlan(CheckpointHead head, int version, PipelineSignature signature, Set<String> discardable)
            throws MismatchException {
        this.pairs = new StepPairs(head.steps(), signature);
        this.discardable = discardable;
        if (version == 1) {
            Version1Matcher.match(pairs, this::isDiscardable);
        } else {
            IdentityMatcher.match(pairs, discardable);
        }
        Map<Integer, List<String>> obstacles = new TreeMap<>();
        for (int then : pairs.stored.windows()) {
            List<String> reasons = obstaclesTo(then);
            if (!reasons.isEmpty()) {
                obstacles.put(then, reasons);
            }
        }
        discardOrRefuse(obstacles);
    }

    private List<String> obstaclesTo(int then) {
        int now = pairs.presentOf(then);
        if (pairs.tied.contains(then)) {
            return List.of("it is unclear which of this pipeline's windows it is");
        } else if (now < 0) {
            return List.of("there is state, but this pipeline has no such window");
        }
        List<String> differences = pairs.differences(then, now);
        return differences.isEmpty() && pairs.feedsDiffer.contains(then)
                ? List.of("the elements came from " + feeds(pairs.stored, then) + ", but this definition's come from "
                        + feeds(pairs.present, now))
                : differences;
    }

    private static String feeds(StepGraph graph, int step) {
        return String.join(
                " and ",
                graph.feeds(step).stream()
                        .map(feed -> (feed.sideOutput() == null
                                        ? ""
                                        : "the side output " + quote(feed.sideOutput()) + " of ")
                                + quote(graph.label(feed.step())))
                        .toList());
    }

    /** Discards stored windows, each for its reasons, if the user allows that for all of them. */
    void discardOrRefuse(Map<Integer, List<String>> obstacles) throws MismatchException {
        List<Integer> needed =
                obstacles.keySet().stream().filter(then -> !isDiscardable(then)).toList();
        if (!needed.isEmpty()) {
            StringJoiner reasons = new StringJoiner("; ");
            needed.forEach(then -> reasons.add(
                    "in " + describe(then) + ", " + String.join("; ", obstacles.getOrDefault(then, List.of()))));
            throw new MismatchException(reasons + ". "
                    + (needed.stream().anyMatch(pairs.tied::contains) ? CURE_FOR_TIE : CURE)
                    + ". Or discard the state of " + (needed.size() == 1 ? "that window" : "those windows")
                    + " alone, with JobOptions.withDiscardableState("
                    + String.join(
                            ", ",
                            needed.stream().map(then -> quote(label(then))).toList())
                    + "), or start from nothing in an empty folder");
        }
        discarded.addAll(obstacles.keySet());
    }

    boolean isDiscardable(int then) {
        int now = pairs.presentOf(then);
        return pairs.stored.namesOf(then).anyMatch(discardable::contains)
                || (now >= 0 && pairs.present.namesOf(now).anyMatch(discardable::contains))
                || (pairs.stored.uniqueName(then).isEmpty() && discardable.contains(pairs.stored.numberedName(then)));
    }

    private String label(int then) {
        int now = pairs.presentOf(then);
        return pairs.stored
                .uniqueName(then)
                .or(() -> now < 0 ? Optional.empty() : pairs.present.uniqueName(now))
                .orElse(pairs.stored.numberedName(then));
    }

    private String describe(int then) {
        String number = pairs.stored.numberedName(then);
        StoredSetting assigner =
                Objects.requireNonNull(pairs.stored.get(then).settings().get("assigner"));
        return label(then).equals(number)
                ? number + " (" + assigner.wording() + ")"
                : "the window " + quote(label(then));
    }

    /** As in Java, so that the cure can be pasted. */
    private static String quote(String name) {
        return '"' + name.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    /** Returns the present step that gets the state of a stored one, or -1. */
    int targetOf(int then) {
        return discarded.contains(then) ? -1 : pairs.presentOf(then);
    }

    boolean isRestored(int now) {
        return IntStream.range(0, pairs.stored.size()).anyMatch(then -> targetOf(then) == now);
    }

    /** Names the present inputs or windows that get stored state, or those that do not. */
    public List<String> present(StepSignature.Kind kind, boolean restored) {
        return pairs.present.ofKind(kind).stream()
                .filter(now -> isRestored(now) == restored)
                .map(pairs.present::label)
                .toList();
    }

    /** Returns the former name of each restored window that had another, by what the window is called now. */
    public Map<String, String> formerNames() {
        Map<String, String> names = new LinkedHashMap<>();
        for (int then : pairs.stored.windows()) {
            String name = pairs.stored.get(then).name();
            if (name != null
                    && targetOf(then) >= 0
                    && !name.equals(pairs.present.get(targetOf(then)).name())) {
                names.put(pairs.present.label(targetOf(then)), name);
            }
        }
        return Collections.unmodifiableMap(names);
    }

    /** Names the stored inputs or windows whose state no step gets. */
    public List<String> dropped(StepSignature.Kind kind) {
        return pairs.stored.ofKind(kind).stream()
                .filter(then -> targetOf(then) < 0)
                .map(then -> kind == StepSignature.Kind.WINDOW ? label(then) : pairs.stored.inputName(then))
                .toList();
    }
}
