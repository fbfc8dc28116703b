package io.mullion.testkit;

import static java.util.Objects.requireNonNull;

import io.mullion.internal.general.StateAudit;
import io.mullion.internal.heap.HeapBackend;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.HostFactory;
import io.mullion.internal.seam.HostSpec;
import io.mullion.internal.seam.JobHost;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The heap back end of one job on the general algorithm, which reports what windows and keys leave behind. */
final class LeakCheckingBackend implements HostFactory {
    private final Set<String> keptStates;
    private final Transcript transcript;
    private final Map<Integer, JobHost<?>> hosts = new TreeMap<>();
    private final Map<Integer, StateAudit> audits = new HashMap<>();

    LeakCheckingBackend(Set<String> keptStates, Transcript transcript) {
        this.keptStates = keptStates;
        this.transcript = transcript;
    }

    @Override
    public <T> JobHost<T> open(HostSpec<T> spec) {
        JobHost<T> host = new HeapBackend()
                .open(new HostSpec<T>(spec.index(), spec.windows(), spec.elementType(), spec.codecs(), logs -> {
                    Algorithm<T, ?> algorithm = spec.algorithm().apply(logs);
                    audits.put(spec.index(), new StateAudit(algorithm, this::cleanedUp));
                    return algorithm;
                }));
        hosts.put(spec.index(), host);
        return host;
    }

    private void cleanedUp(StateAudit.Holding left) {
        List<String> leftovers = leftovers(left);
        if (!leftovers.isEmpty()) {
            transcript.row(Transcript.NOTHING, owner(left) + " leaves " + String.join(", ", leftovers), false);
            transcript.note("A window was cleaned up, but left state or timers behind. In the clear() of its trigger or"
                    + " function, delete each timer and clear each state.");
        }
    }

    void reportAtEnd(boolean mayLeaveWindowsOpen) {
        // After another fault, leftovers are mostly an effect of that fault.
        if (transcript.hasFault()) {
            return;
        }
        List<StateAudit.Holding> holdings = new ArrayList<>();
        hosts.forEach((index, host) -> host.forEachKey(
                key -> holdings.addAll(requireNonNull(audits.get(index)).holdings(key.state()))));
        holdings.sort(Comparator.comparing(holding -> ValueText.of(holding.key())));

        transcript.end();
        for (StateAudit.Holding held : holdings) {
            List<String> leftovers = leftovers(held);
            if (held.window() == null && !leftovers.isEmpty()) {
                transcript.row(
                        Transcript.NOTHING, owner(held) + " keeps the global " + String.join(", ", leftovers), false);
                transcript.note(
                        "Global state stays until it is cleared or its key expires. If the state should stay, call"
                                + " mayKeepState(name).");
            } else if (!mayLeaveWindowsOpen && (held.open() || !leftovers.isEmpty())) {
                String with = leftovers.isEmpty() ? "" : ", with " + String.join(", ", leftovers);
                transcript.row(Transcript.NOTHING, owner(held) + " is still open" + with, false);
                transcript.note("Move time past the end of each window, or add finish(). If windows should stay"
                        + " open, as count windows do, call mayLeaveWindowsOpen().");
            }
        }
    }

    private static String owner(StateAudit.Holding holding) {
        String window =
                holding.window() != null ? " " + ValueText.of(holding.window()) : holding.open() ? "'s batch" : "";
        return ValueText.of(holding.key()) + window;
    }

    private List<String> leftovers(StateAudit.Holding holding) {
        List<String> leftovers = new ArrayList<>();
        for (String name : holding.states()) {
            if (!keptStates.contains(name)) {
                leftovers.add("state \"" + name + "\"");
            }
        }
        leftovers.addAll(holding.timers());
        return leftovers;
    }
}
