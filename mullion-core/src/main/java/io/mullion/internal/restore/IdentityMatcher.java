package io.mullion.internal.restore;

import io.mullion.internal.checkpoint.StepSignature;
import io.mullion.internal.checkpoint.StoredSetting;
import io.mullion.internal.plan.WindowSettings;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Finds each stored window in the present pipeline: by its uid, then by its name, then by its feeds and settings. */
final class IdentityMatcher {
    private final StepPairs pairs;
    private final StepGraph stored;
    private final StepGraph present;

    private IdentityMatcher(StepPairs pairs) {
        this.pairs = pairs;
        this.stored = pairs.stored;
        this.present = pairs.present;
    }

    static void match(StepPairs pairs) {
        var matcher = new IdentityMatcher(pairs);
        pairs.pairUnique(pairs::haveOneUid);
        pairs.pairUnique((then, now) -> matcher.haveOneName(then, now)
                && Objects.equals(
                        pairs.stored.get(then).uid(), pairs.present.get(now).uid()));
        if (matcher.isUnchanged()) {
            pairs.pairInPlace(pairs.stored.size());
            return;
        }
        while (matcher.pairMore()) {
            // A window that has been found may be the feed of another.
        }
        if (pairs.unpairedStored().size() == 1 && pairs.unpairedPresent().size() == 1) {
            pairs.fedOtherwise.addAll(pairs.unpairedStored());
            pairs.pairUnique((then, now) -> true);
        }
        pairs.stored.windows().forEach(matcher::pairSourcesOf);
    }

    private boolean haveOneName(int then, int now) {
        return stored.get(then).name() != null
                && Objects.equals(stored.get(then).name(), present.get(now).name());
    }

    /**
     * Windows that only their places tell apart keep them while nothing else changes, or no such program could ever be
     * restarted. They may gain names, which is the cure for a tie.
     */
    private boolean isUnchanged() {
        List<Integer> left = pairs.unpairedStored();
        return pairs.areAllInPlace()
                && IntStream.range(0, stored.size())
                        .allMatch(step -> stored.get(step)
                                .sources()
                                .equals(present.get(step).sources()))
                && left.stream()
                        .allMatch(step ->
                                pairs.fits(step, step) && (stored.get(step).name() == null || haveOneName(step, step)))
                && !haveChangedPlaces(left);
    }

    private boolean haveChangedPlaces(List<Integer> windows) {
        List<Integer> then =
                windows.stream().map(step -> stored.get(step).fingerprint()).toList();
        List<Integer> now =
                windows.stream().map(step -> present.get(step).fingerprint()).toList();
        return windows.stream()
                        .anyMatch(one -> windows.stream()
                                .anyMatch(other -> stored.get(one).fingerprint()
                                                != present.get(one).fingerprint()
                                        && stored.get(one).fingerprint()
                                                == present.get(other).fingerprint()
                                        && pairs.fits(one, other)
                                        && stored.feeds(one).equals(present.feeds(other))))
                && then.stream().sorted().toList().equals(now.stream().sorted().toList());
    }

    /** Tries the surest rule first. The last two find windows that have changed, so that a refusal can say how. */
    private boolean pairMore() {
        return pairs.pairUnique((then, now) -> haveSameFeeds(then, now) && pairs.fits(then, now))
                || pairs.pairUnique(this::couldBe)
                || markTies()
                || pairs.pairUnique(this::haveOneName)
                || pairs.pairUnique(this::haveSameFeeds);
    }

    private boolean markTies() {
        return pairs.tied.addAll(pairs.unpairedStored().stream()
                .filter(then -> pairs.unpairedPresent().stream().anyMatch(now -> couldBe(then, now)))
                .toList());
    }

    /** A union may gain streams and have them in any order. The two sides of a co-group are not alike. */
    private boolean couldBe(int then, int now) {
        StoredSetting function = stored.get(then).settings().get("function");
        boolean hasSides = function != null && WindowSettings.CO_GROUP.equals(function.id());
        return (hasSides ? haveSameFeeds(then, now) : present.feeds(now).containsAll(feedsNow(then)))
                && pairs.fits(then, now);
    }

    private boolean haveSameFeeds(int then, int now) {
        return feedsNow(then).equals(present.feeds(now));
    }

    private List<StepSignature.Source> feedsNow(int then) {
        return stored.feeds(then).stream()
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
            StepSignature.Kind kind = stored.get(source).kind();
            if ((kind == StepSignature.Kind.UNION || kind == StepSignature.Kind.WATERMARKS)
                    && kind == present.get(candidate).kind()
                    && stored.get(source).sources().size()
                            == present.get(candidate).sources().size()
                    && haveSameFeeds(source, candidate)
                    && pairs.pair(source, candidate)) {
                pairSourcesOf(source);
            }
        }
    }
}
