package io.mullion.flink.internal;

import io.mullion.codec.StoredId;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.jspecify.annotations.Nullable;

/**
 * Tells a window apart from the other Mullion windows of its job, by its name and its sources. Flink gives state to
 * operators without uids by their places in the job, so two windows that change places get each other's state. This
 * class cannot correct such a swap, and only refuses it.
 *
 * <p>A window stores only the ids that no other window has. Renaming one of two windows that looked alike is therefore
 * not taken for a swap.
 */
final class WindowIdentity implements Serializable {
    private static final long serialVersionUID = 1;

    private record Names(String window, List<String> sources) implements Serializable {
        static Names of(Transformation<?> window) {
            List<String> sources = new ArrayList<>();
            addSources(window, new HashSet<>(), sources);
            return new Names(window.getName(), sources.stream().sorted().toList());
        }

        private static void addSources(Transformation<?> step, Set<Integer> seen, List<String> sources) {
            if (seen.add(step.getId())) {
                if (step.getInputs().isEmpty()) {
                    sources.add(step.getName());
                }
                step.getInputs().forEach(input -> addSources(input, seen, sources));
            }
        }

        /** Returns what the window can be known by, the surest first. */
        List<String> ids() {
            StoredId named = StoredId.of("window").with("name", window);
            return Stream.of(
                            named.with("sources", sources),
                            named,
                            StoredId.of("window").with("sources", sources))
                    .map(StoredId::toString)
                    .toList();
        }

        @Override
        public String toString() {
            return '"' + window + "\" (which reads " + String.join(", ", sources) + ")";
        }
    }

    private transient @Nullable Transformation<?> transformation;

    /** The job's windows share this list, since the environment forgets them before they are serialized. */
    private transient List<Transformation<?>> windowsOfJob = new ArrayList<>();

    private Names own = new Names("", List.of());
    private List<Names> others = List.of();
    private boolean hasUid;

    /** Joins the windows that have been added to the job so far. */
    void attach(DataStream<?> results) {
        for (Transformation<?> step : results.getExecutionEnvironment().getTransformations()) {
            if (step instanceof OneInputTransformation<?, ?> oneInput
                    && oneInput.getOperatorFactory() instanceof SimpleOperatorFactory<?> factory
                    && factory.getOperator() instanceof WindowsOperator<?, ?, ?> operator) {
                windowsOfJob = operator.identity.windowsOfJob;
                break;
            }
        }
        transformation = results.getTransformation();
        windowsOfJob.add(transformation);
    }

    /** Names and uids are set after the operator is made, so they are read as it is sent to the cluster. */
    private void writeObject(ObjectOutputStream out) throws IOException {
        Transformation<?> window = transformation;
        if (window != null) {
            own = Names.of(window);
            others = windowsOfJob.stream()
                    .filter(other -> other.getId() != window.getId())
                    .map(Names::of)
                    .toList();
            hasUid = window.getUid() != null || window.getUserProvidedNodeHash() != null;
        }
        out.defaultWriteObject();
    }

    /** Returns the ids to store. */
    List<String> uniqueIds() {
        List<String> ids = new ArrayList<>(own.ids());
        others.forEach(other -> ids.removeAll(other.ids()));
        return ids;
    }

    /** Refuses state whose stored ids point to another window of the job. */
    void check(List<String> storedIds) throws IncompatibleStateException {
        for (String id : storedIds) {
            if (hasUid || own.ids().contains(id)) {
                return;
            }
            for (Names other : others) {
                if (other.ids().contains(id)) {
                    throw IncompatibleStateException.swappedWindows(own.toString(), other.toString());
                }
            }
        }
    }
}
