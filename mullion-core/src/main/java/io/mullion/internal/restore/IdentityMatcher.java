package io.mullion.internal.restore;

import io.mullion.internal.checkpoint.StepSignature;
import io.mullion.internal.checkpoint.StoredSetting;
import io.mullion.internal.plan.WindowSettings;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds each stored window in the present pipeline: by its uid, then by its name, then by its feeds and settings. */
final class IdentityMatcher {
    private final StepPairs pairs;
    private final StepGraph stored;
    private final StepGraph present;
    private final Set<String> discardable;

    private IdentityMatcher(StepPairs pairs, Set<String> discardable) {
        this.discardable = discardable;
        this.pairs = pairs;
        this.stored = pairs.stored;
        this.present = pairs.present;
    }

    /** @param discardable the names of windows that the user may have removed, which are never taken for renamed */
    static void match(StepPairs pairs, Set<String> discardable) {
        var matcher = new IdentityMatcher(pairs, discardable);
        pairs.pairUnique(pairs::haveOneUid);
        pairs.pairUnique(matcher::haveOneName);
        while (matcher.pairByFeeds()) {
            // A window that has been found may be the feed of another.
        }
        if (pairs.unpairedStored().size() == 1 && pairs.unpairedPresent().size() == 1) {
            int then = pairs.unpairedStored().get(0);
            if (pairs.pairUnique((unused, now) -> matcher.mayHaveBecome(then, now))) {
                pairs.feedsDiffer.add(then);
            }
        }
        for (int then : pairs.stored.windows()) {
            if (pairs.presentOf(then) >= 0 && matcher.hasSwappedSides(then, pairs.presentOf(then))) {
                pairs.feedsDiffer.add(then);
            }
            matcher.pairSourcesOf(then);
        }
    }

    private boolean haveOneName(int then, int now) {
        return stored.get(then).name() != null
                && Objects.equals(stored.get(then).name(), present.get(now).name());
    }

    private boolean mayHaveBecome(int then, int now) {
        String name = stored.get(then).name();
        return name == null || !discardable.contains(name) || haveOneName(then, now);
    }

    /** Tries the surest rule first. The last finds a window that has changed, so that a refusal can say how. */
    private boolean pairByFeeds() {
        return pairs.pairUnique(this::isTwin)
                || pairTwinsInOrder()
                || pairs.pairUnique(this::isCandidate)
                || markTies()
                || pairs.pairUnique((then, now) -> haveSameFeeds(then, now) && mayHaveBecome(then, now));
    }

    private boolean isTwin(int then, int now) {
        return haveSameFeeds(then, now) && isCandidate(then, now);
    }

    /** A union may gain streams, and have them in any order. */
    private boolean isCandidate(int then, int now) {
        return present.feeds(now).containsAll(feedsNow(then)) && pairs.isAlike(then, now) && mayHaveBecome(then, now);
    }

    /**
     * Windows that only their order tells apart keep it while they stay as many, or no such program could ever be
     * restarted. They may gain names, which is the cure for a tie.
     */
    private boolean pairTwinsInOrder() {
        for (int first : pairs.unpairedStored()) {
            List<Integer> nows = pairs.unpairedPresent().stream()
                    .filter(now -> isTwin(first, now))
                    .toList();
            List<Integer> thens = pairs.unpairedStored().stream()
                    .filter(then -> nows.stream().anyMatch(now -> isTwin(then, now)))
                    .toList();
            if (!nows.isEmpty() && nows.size() == thens.size() && haveKeptTheirOrder(thens, nows)) {
                IntStream.range(0, thens.size()).forEach(i -> pairs.pair(thens.get(i), nows.get(i)));
                return true;
            }
        }
        return false;
    }

    /** Fingerprints change with harmless edits, so only the same ones in another order show a move. */
    private boolean haveKeptTheirOrder(List<Integer> thens, List<Integer> nows) {
        List<Integer> before =
                thens.stream().map(then -> stored.get(then).fingerprint()).toList();
        List<Integer> after =
                nows.stream().map(now -> present.get(now).fingerprint()).toList();
        boolean moved = !before.equals(after)
                && before.stream()
                        .sorted()
                        .toList()
                        .equals(after.stream().sorted().toList());
        return !moved
                && IntStream.range(0, thens.size())
                        .allMatch(i -> isTwin(thens.get(i), nows.get(i))
                                && (stored.get(thens.get(i)).name() == null || haveOneName(thens.get(i), nows.get(i))));
    }

    private boolean markTies() {
        return pairs.tied.addAll(pairs.unpairedStored().stream()
                .filter(then -> pairs.unpairedPresent().stream().anyMatch(now -> isCandidate(then, now)))
                .toList());
    }

    /** A co-group stores each element with its side. Its source is the union of the two. */
    private boolean hasSwappedSides(int then, int now) {
        if (!isCoGroup(stored.get(then)) || !isCoGroup(present.get(now))) {
            return false;
        }
        List<StepSignature.Source> before =
                stored.get(stored.get(then).sources().get(0).step()).sources();
        List<StepSignature.Source> after =
                present.get(present.get(now).sources().get(0).step()).sources();
        return IntStream.range(0, 2).anyMatch(side -> {
            List<StepSignature.Source> feeds = renumbered(stored.feedsThrough(before.get(side)));
            return !present.feedsThrough(after.get(side)).containsAll(feeds)
                    && present.feedsThrough(after.get(1 - side)).containsAll(feeds);
        });
    }

    private static boolean isCoGroup(StepSignature window) {
        StoredSetting function = window.settings().get("function");
        return function != null && WindowSettings.CO_GROUP.equals(function.id());
    }

    private boolean haveSameFeeds(int then, int now) {
        return feedsNow(then).equals(present.feeds(now));
    }

    private List<StepSignature.Source> feedsNow(int then) {
        return renumbered(stored.feeds(then));
    }

    private List<StepSignature.Source> renumbered(List<StepSignature.Source> storedFeeds) {
        return storedFeeds.stream()
                .map(feed -> new StepSignature.Source(pairs.presentOf(feed.step()), feed.sideOutput()))
                .toList();
    }

    /** A union or a watermark step is known by the window that it leads to. */
    private void pairSourcesOf(int then) {
        int now = pairs.presentOf(then);
        if (now < 0) {
            return;
        }
        List<StepSignature.Source> before = stored.get(then).sources();
        List<StepSignature.Source> after = present.get(now).sources();
        for (int i = 0; i < before.size(); i++) {
            int source = before.get(i).step();
            int candidate = after.get(i).step();
            if (stored.isRelay(source)
                    && stored.hasFormOf(source, present.get(candidate))
                    && haveSameFeeds(source, candidate)
                    && pairs.pair(source, candidate)) {
                pairSourcesOf(source);
            }
        }
    }
}
