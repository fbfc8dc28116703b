package io.mullion.internal.restore;

import io.mullion.internal.checkpoint.StepSignature;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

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
        if (pairs.areAllInPlace()) {
            pairs.pairInPlace(pairs.stored.size());
            return;
        }
        new Version1Matcher(pairs).pairByPosition(discardable);
        // Unions and watermark steps are certain only before a window that has kept its place. The others start empty.
        for (int step = 0; pairs.isInPlace(step); step++) {
            if (pairs.stored.get(step).isWindow() && pairs.presentOf(step) == step) {
                pairs.pairInPlace(step);
            } else if (pairs.stored.get(step).isWindow()) {
                break;
            }
        }
    }

    private void pairByPosition(IntPredicate discardable) {
        List<Integer> allThens = pairs.unpairedStored();
        List<Integer> allNows = pairs.unpairedPresent();
        List<Integer> thens = new ArrayList<>(allThens.stream()
                .filter(then -> allNows.stream().anyMatch(now -> couldBe(then, now)))
                .toList());
        List<Integer> nows = allNows.stream()
                .filter(now -> thens.stream().anyMatch(then -> couldBe(then, now)))
                .toList();
        if (thens.size() > nows.size()) {
            thens.removeIf(discardable::test);
        }
        boolean certain = thens.size() == nows.size() && inputsKeepTheirOrder();
        for (int i = 0; certain && i < thens.size(); i++) {
            // A window that has moved back may as well have changed, while one like it was added on another input.
            boolean movedBack = allNows.indexOf(nows.get(i)) > allThens.indexOf(thens.get(i));
            certain = couldBe(thens.get(i), nows.get(i))
                    && !(movedBack && inputsBefore(thens.get(i)).size() > 1);
        }
        for (int i = 0; i < thens.size(); i++) {
            if (certain) {
                pairs.pair(thens.get(i), nows.get(i));
            } else {
                pairs.tied.add(thens.get(i));
            }
        }
        pairs.pairUnique((then, now) -> allThens.indexOf(then) == allNows.indexOf(now) && !pairs.fits(then, now));
    }

    /** A stored window can have been fed only by inputs that were defined before it. */
    private boolean couldBe(int then, int now) {
        return pairs.fits(then, now)
                && inputsBefore(then).stream().anyMatch(input -> reaches(pairs.presentOf(input), now));
    }

    private List<Integer> inputsBefore(int then) {
        return stored.ofKind(StepSignature.Kind.INPUT).stream()
                .filter(input -> input < then)
                .toList();
    }

    private boolean reaches(int input, int now) {
        return now == input || present.get(now).sources().stream().anyMatch(source -> reaches(input, source.step()));
    }

    private boolean inputsKeepTheirOrder() {
        List<Integer> places = stored.ofKind(StepSignature.Kind.INPUT).stream()
                .map(pairs::presentOf)
                .filter(now -> now >= 0)
                .toList();
        return places.equals(places.stream().sorted().toList());
    }
}
