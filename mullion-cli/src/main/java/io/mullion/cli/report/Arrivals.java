package io.mullion.cli.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the timeline. Late rows and the others are sampled apart, and the larger sample is thinned when the two
 * fill their room, so late rows are all kept up to half of it.
 */
final class Arrivals {
    private static final int ROOM = 16_000;
    private static final int FIRST_LATE = 8;

    private final RandomSample<Arrival> kept = new RandomSample<>();
    private final RandomSample<Arrival> late = new RandomSample<>();

    /** These are shown whatever the samples hold. */
    private final List<Entry> firstLate = new ArrayList<>();

    private @Nullable Entry newest;
    private @Nullable Entry oldest;
    private @Nullable Entry furthestBehind;

    private record Entry(Arrival row, boolean late) {}

    void add(Arrival row, boolean isLate) {
        (isLate ? late : kept).offer(row);
        while (kept.items().size() + late.items().size() > ROOM) {
            (late.items().size() > kept.items().size() ? late : kept).thin();
        }
        if (isLate && firstLate.size() < FIRST_LATE) {
            firstLate.add(new Entry(row, true));
        }
        if (newest == null || row.time() > newest.row().time()) {
            newest = new Entry(row, isLate);
        }
        if (oldest == null || row.time() < oldest.row().time()) {
            oldest = new Entry(row, isLate);
        }
        if (furthestBehind == null || row.lag() > furthestBehind.row().lag()) {
            furthestBehind = new Entry(row, isLate);
        }
    }

    Map<String, Object> data(Labels labels) {
        Set<Entry> shown =
                new TreeSet<>(Comparator.comparingLong(entry -> entry.row().number()));
        Stream.of(newest, oldest, furthestBehind).filter(Objects::nonNull).forEach(shown::add);
        shown.addAll(firstLate);
        late.items().forEach(row -> shown.add(new Entry(row, true)));
        // These have the first claim on labels.
        shown.forEach(entry -> labels.indexOf(entry.row().key()));
        kept.items().forEach(row -> shown.add(new Entry(row, false)));
        return Map.of(
                "kept", kept.data(),
                "late", late.data(),
                "firstLate",
                        firstLate.stream().map(entry -> entry.row().number()).toList(),
                "rows", shown.stream().map(entry -> cells(entry, labels)).toList());
    }

    private static List<?> cells(Entry entry, Labels labels) {
        Arrival row = entry.row();
        return Arrays.asList(
                row.number(),
                row.time(),
                row.lag(),
                Json.watermark(row.watermark()),
                labels.indexOf(row.key()),
                entry.late() ? 1 : 0);
    }
}
