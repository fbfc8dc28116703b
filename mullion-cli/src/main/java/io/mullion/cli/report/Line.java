package io.mullion.cli.report;

import io.mullion.windows.Timing;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One aggregate of one key, over time. It has every point up to its limit. Beyond that it has the lowest and the highest
 * of each stretch of time, so that no peak is lost. Only stretches with a point take room, so a time that is centuries
 * away costs no detail.
 *
 * <p>Invariant: at most {@code limit} points are exact, and at most {@code limit} are in stretches.
 */
final class Line {
    /** Stretches on the two sides of zero never merge. */
    private static final int LEAST_LIMIT = 4;

    /** @param value not finite if the result is missing, is text or is beyond a double */
    record Point(long x, long start, double value, Timing timing) {}

    private record Place(long x, long serial) {}

    private record Extremes(Point low, Point high) {
        Extremes with(Extremes other) {
            boolean empty = !Double.isFinite(low.value());
            return empty || !Double.isFinite(other.low.value())
                    ? (empty ? other : this)
                    : new Extremes(
                            other.low.value() < low.value() ? other.low : low,
                            other.high.value() >= high.value() ? other.high : high);
        }
    }

    private static final Comparator<Place> IN_ORDER =
            Comparator.comparingLong(Place::x).thenComparingLong(Place::serial);

    private final boolean updates;

    /** The points of the newest windows, which may fire again. */
    private final NavigableMap<Place, Point> exact = new TreeMap<>(IN_ORDER);

    /** By {@code x >> shift}. */
    private NavigableMap<Long, Extremes> stretches = new TreeMap<>();

    private int shift;
    private int limit;
    private long added;

    /** @param updates whether a further point at the same place replaces the one before */
    Line(int limit, boolean updates) {
        this.limit = limit;
        this.updates = updates;
    }

    void add(Point point) {
        exact.put(new Place(point.x(), updates ? 0 : added++), point);
        foldDownTo(limit);
    }

    /** Only ever lowers the limit. */
    void limitTo(int points) {
        limit = Math.max(LEAST_LIMIT, Math.min(limit, points));
        foldDownTo(limit);
        widen();
    }

    private void foldDownTo(int points) {
        while (exact.size() > points) {
            Point oldest = exact.pollFirstEntry().getValue();
            stretches.merge(oldest.x() >> shift, new Extremes(oldest, oldest), Extremes::with);
            widen();
        }
    }

    private void widen() {
        while (2 * stretches.size() > limit) {
            NavigableMap<Long, Extremes> wider = new TreeMap<>();
            stretches.forEach((place, extremes) -> wider.merge(place >> 1, extremes, Extremes::with));
            stretches = wider;
            shift++;
        }
    }

    int size() {
        return exact.size() + 2 * stretches.size();
    }

    /** At most {@code limit} points, in order. */
    Map<String, Object> data() {
        boolean thinned = !stretches.isEmpty();
        if (thinned) {
            foldDownTo(0);
        }
        Stream<Point> points = thinned
                ? stretches.values().stream()
                        .flatMap(both -> Stream.of(both.low(), both.high()).distinct())
                        .sorted(Comparator.comparingLong(Point::x))
                : exact.values().stream();
        return Map.of(
                "thinned",
                thinned,
                "points",
                points.map(point -> List.of(point.x(), point.start(), point.value(), point.timing()))
                        .toList());
    }
}
