package io.mullion.testkit;

import java.util.ArrayList;
import java.util.List;

/** The items that an actual list lacks or has in excess, compared with an expected list. Order is ignored. */
record ListDifference(List<?> missing, List<?> extra) {
    private static final int MOST_SHOWN = 10;

    static ListDifference between(List<?> expected, List<?> actual) {
        List<Object> missing = new ArrayList<>(expected);
        List<Object> extra = new ArrayList<>();
        for (Object each : actual) {
            if (!missing.remove(each)) {
                extra.add(each);
            }
        }
        return new ListDifference(missing, extra);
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
