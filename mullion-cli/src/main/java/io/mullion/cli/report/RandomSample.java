package io.mullion.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * A random sample of a stream, in its order, and the same in each run. Taking every nth item would miss keys that take
 * turns.
 *
 * <p>Invariant: it holds exactly the items whose draw has at least {@code halvings} trailing zeros.
 */
final class RandomSample<T> {
    private final SplittableRandom draws = new SplittableRandom(0);
    private List<T> items = new ArrayList<>();
    private List<Integer> zeros = new ArrayList<>();
    private int halvings;
    private long offered;

    void offer(T item) {
        offered++;
        keep(item, Long.numberOfTrailingZeros(draws.nextLong()));
    }

    private void keep(T item, int itsZeros) {
        if (itsZeros >= halvings) {
            items.add(item);
            zeros.add(itsZeros);
        }
    }

    /** Halves the chance of all items, past and future. */
    void thin() {
        List<T> oldItems = items;
        List<Integer> oldZeros = zeros;
        items = new ArrayList<>();
        zeros = new ArrayList<>();
        halvings++;
        for (int i = 0; i < oldItems.size(); i++) {
            keep(oldItems.get(i), oldZeros.get(i));
        }
    }

    List<T> items() {
        return items;
    }

    Map<String, Object> data() {
        return Map.of("seen", offered, "oneIn", 1L << halvings);
    }
}
