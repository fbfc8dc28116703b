package io.mullion.internal.restore;

import io.mullion.internal.checkpoint.StepSignature;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Finds the windows of a checkpoint of version 1, which holds neither their names nor their feeds: by uid, and else by
 * position among the windows with fitting settings.
 */
final class Version1Matcher {
    private final StepPairs pairs;
    private final StepGraph stored;
    private final StepGraph present;

    private Version1Matcher(StepPairs pairs) {
        this.pairs = pairs;
        this.stored = pairs.stored;
        this.present = pairs.present;
    }

    /** @param discardable tells which stored windows the user can do without */
    static void match(StepPairs pairs, IntPredicate discardable) {
        pairs.pairUnique(pairs::haveOneUid);
        var matcher = new Version1Matcher(pairs);
        if (matcher.haveOneShape()) {
            IntStream.range(0, pairs.stored.size()).forEach(step -> pairs.pair(step, step));
        } else {
            matcher.pairByPosition(discardable);
            matcher.pairRelays();
        }
    }

    /** Tells whether both pipelines have steps of one form at each place, and no name or uid says that one has moved. */
    private boolean haveOneShape() {
        return stored.size() == present.size()
                && IntStream.range(0, stored.size())
                        .allMatch(step -> stored.hasFormOf(step, present.get(step))
                                && (pairs.presentOf(step) == step
                                        || (pairs.presentOf(step) < 0
                                                && stored.get(step).kind() != StepSignature.Kind.INPUT)));
    }

    /** Unions and watermark steps pair in order, but for those of added windows. If there is any doubt, they start empty. */
    private void pairRelays() {
        List<Integer> added = pairs.unpairedPresent();
        List<Integer> thens = IntStream.range(0, stored.size())
                .filter(stored::isRelay)
                .boxed()
                .toList();
        List<Integer> nows = IntStream.range(0, present.size())
                .filter(present::isRelay)
                .boxed()
                .filter(relay -> {
                    List<Integer> fed = present.windows().stream()
                            .filter(window -> present.reaches(relay, window))
                            .toList();
                    return fed.isEmpty() || !added.containsAll(fed);
                })
                .toList();
        if (thens.size() == nows.size()
                && keepTheirOrder(StepSignature.Kind.INPUT)
                && keepTheirOrder(StepSignature.Kind.WINDOW)
                && IntStream.range(0, thens.size())
                        .allMatch(i -> stored.hasFormOf(thens.get(i), present.get(nows.get(i))))) {
            IntStream.range(0, thens.size()).forEach(i -> pairs.pair(thens.get(i), nows.get(i)));
        }
    }

    private void pairByPosition(IntPredicate discardable) {
        List<Integer> allThens = pairs.unpairedStored();
        List<Integer> allNows = pairs.unpairedPresent();
        List<Integer> thens = new ArrayList<>(allThens.stream()
                .filter(then -> allNows.stream().anyMatch(now -> isCandidate(then, now)))
                .toList());
        List<Integer> nows = allNows.stream()
                .filter(now -> thens.stream().anyMatch(then -> isCandidate(then, now)))
                .toList();
        if (thens.size() > nows.size()) {
            thens.removeIf(discardable::test);
        }
        boolean certain = thens.size() == nows.size() && keepTheirOrder(StepSignature.Kind.INPUT);
        for (int i = 0; certain && i < thens.size(); i++) {
            // A window that has moved back may as well have changed, while one like it was added on another input.
            boolean movedBack = allNows.indexOf(nows.get(i)) > allThens.indexOf(thens.get(i));
            certain = isCandidate(thens.get(i), nows.get(i))
                    && !(movedBack && inputsBefore(thens.get(i)).size() > 1);
        }
        for (int i = 0; i < thens.size(); i++) {
            if (certain) {
                pairs.pair(thens.get(i), nows.get(i));
            } else {
                pairs.tied.add(thens.get(i));
            }
        }
        pairs.pairUnique((then, now) -> allThens.indexOf(then) == allNows.indexOf(now) && !pairs.isAlike(then, now));
    }

    /** A stored window can have been fed only by inputs that were defined before it. */
    private boolean isCandidate(int then, int now) {
        return pairs.isAlike(then, now)
                && inputsBefore(then).stream().anyMatch(input -> present.reaches(pairs.presentOf(input), now));
    }

    private List<Integer> inputsBefore(int then) {
        return stored.ofKind(StepSignature.Kind.INPUT).stream()
                .filter(input -> input < then)
                .toList();
    }

    private boolean keepTheirOrder(StepSignature.Kind kind) {
        List<Integer> places = stored.ofKind(kind).stream()
                .map(pairs::presentOf)
                .filter(now -> now >= 0)
                .toList();
        return places.equals(places.stream().sorted().toList());
    }
}
