package io.mullion.internal.restore;

import io.mullion.internal.checkpoint.StepSignature;
import io.mullion.internal.flow.PipelineSignature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Which stored step is which step of the present pipeline.
 *
 * <p>Invariant: a step is in at most one pair. Only a pair whose windows fit each other hands over state; any other pair
 * says which window has changed.
 */
final class StepPairs {
    final StepGraph stored;
    final StepGraph present;

    private final PipelineSignature signature;
    private final Map<Integer, Integer> presentByStored = new HashMap<>();

    /** Stored windows that could be one of several present ones, or share their candidate with another. */
    final Set<Integer> tied = new HashSet<>();

    /** Stored windows that are paired only so that a refusal can say that other streams feed them now. */
    final Set<Integer> feedsDiffer = new HashSet<>();

    /** Pairs the inputs, which are known by their names. */
    StepPairs(List<StepSignature> stored, PipelineSignature signature) {
        this.stored = new StepGraph(stored);
        this.present = new StepGraph(signature.steps());
        this.signature = signature;
        for (int then : this.stored.ofKind(StepSignature.Kind.INPUT)) {
            for (int now : present.ofKind(StepSignature.Kind.INPUT)) {
                if (this.stored.inputName(then).equals(present.inputName(now))) {
                    pair(then, now);
                }
            }
        }
    }

    /** Pairs two steps, unless either is in a pair already. Tells whether it did. */
    boolean pair(int then, int now) {
        return !presentByStored.containsValue(now) && presentByStored.putIfAbsent(then, now) == null;
    }

    /** Pairs each window that passes a test with one other, and that other with it alone. Tells whether it paired any. */
    boolean pairUnique(BiPredicate<Integer, Integer> test) {
        List<Integer> thens = unpairedStored();
        List<Integer> nows = unpairedPresent();
        boolean any = false;
        for (int then : thens) {
            List<Integer> candidates =
                    nows.stream().filter(now -> test.test(then, now)).toList();
            if (candidates.size() == 1
                    && thens.stream()
                                    .filter(other -> test.test(other, candidates.get(0)))
                                    .count()
                            == 1) {
                any |= pair(then, candidates.get(0));
            }
        }
        return any;
    }

    /** Returns the present step of a stored one, or -1. */
    int presentOf(int then) {
        return presentByStored.getOrDefault(then, -1);
    }

    List<Integer> unpairedStored() {
        return stored.windows().stream()
                .filter(then -> presentOf(then) < 0 && !tied.contains(then))
                .toList();
    }

    List<Integer> unpairedPresent() {
        return present.windows().stream()
                .filter(now -> !presentByStored.containsValue(now))
                .toList();
    }

    List<String> differences(int then, int now) {
        List<String> differences = new ArrayList<>();
        if (!Objects.equals(stored.get(then).uid(), present.get(now).uid())) {
            differences.add("its uid is " + stored.get(then).describeUid() + ", but this definition's is "
                    + present.get(now).describeUid());
        }
        differences.addAll(signature.differences(stored.get(then), now));
        return differences;
    }

    /** A window that has gained a uid gets no state. It is a candidate all the same, so that no other gets its state. */
    boolean isAlike(int then, int now) {
        return (stored.get(then).uid() == null || haveOneUid(then, now))
                && signature.differences(stored.get(then), now).isEmpty();
    }

    boolean haveOneUid(int then, int now) {
        return stored.get(then).uid() != null
                && Objects.equals(stored.get(then).uid(), present.get(now).uid());
    }
}
