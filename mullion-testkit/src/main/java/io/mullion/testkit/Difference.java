package io.mullion.testkit;

import java.util.ArrayList;
import java.util.List;

/** What a list lacks of another, and what it has too much, in any order. */
record Difference(List<?> missing, List<?> extra) {
    private static final int MOST_SHOWN = 10;

    static Difference between(List<?> expected, List<?> actual) {
        List<Object> missing = new ArrayList<>(expected);
        List<Object> extra = new ArrayList<>();
        for (Object each : actual) {
            if (!missing.remove(each)) {
                extra.add(each);
            }
        }
        return new Difference(missing, extra);
    }

    boolean isEmpty() {
        return missing.isEmpty() && extra.isEmpty();
    }

    @Override
    public String toString() {
        return show("lost", missing) + show("repeated or unexpected", extra);
    }

    private static String show(String what, List<?> items) {
        return items.isEmpty()
                ? ""
                : "\n  " + what + ": " + items.subList(0, Math.min(MOST_SHOWN, items.size()))
                        + (items.size() > MOST_SHOWN ? " and " + (items.size() - MOST_SHOWN) + " more" : "");
    }
}
