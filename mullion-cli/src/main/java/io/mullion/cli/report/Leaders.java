package io.mullion.cli.report;

import static java.util.Objects.requireNonNull;

import io.mullion.cli.spec.RunSpec;
import io.mullion.table.output.Result;
import io.mullion.table.row.Key;
import io.mullion.table.spec.OutputSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The keys with the most rows, and their results.
 *
 * <p>It follows at most {@link #FOLLOWED} keys. When a further one comes, the half with the fewest rows is forgotten,
 * and a key that is taken in later is credited with as many rows as any forgotten one can have had (Space-Saving, in
 * batches). So a key with more than 2 / {@code FOLLOWED} of all rows is followed at the end.
 */
final class Leaders {
    static final int FOLLOWED = 1000;
    static final int SHOWN = 6;
    static final int AGGREGATES = 8;

    /** On the page, over all lines. */
    static final int POINTS = 12_000;

    /** In memory. Beyond this, the lines of the keys that do not lead get coarser. */
    static final int HELD_POINTS = 150_000;

    private static final Comparator<Tally> BY_POSSIBLE_ROWS = Comparator.<Tally>comparingLong(
                    tally -> -(tally.rows + tally.missed))
            .thenComparing(tally -> tally.key);
    private static final Comparator<Tally> BY_ROWS = Comparator.<Tally>comparingLong(tally -> -tally.rows)
            .thenComparing(tally -> tally.results == 0)
            .thenComparing(tally -> tally.key);

    private final Map<Key, Tally> tallies = new HashMap<>();
    private final List<OutputSpec.Column> columns;
    private final int carried;
    private final boolean hasBounds;
    private final boolean updates;
    private final boolean ranked;
    private final int pointsPerLine;

    /** For each column, how many more results were text than numbers. */
    private final long[] textLead = new long[AGGREGATES];

    /** No key that is not followed has had more rows. */
    private long mostForgotten;

    private boolean forgot;
    private long held;

    private static final class Tally {
        final Key key;

        /** At most so many rows came before those that are counted. */
        final long missed;

        final List<Line> lines = new ArrayList<>();
        final List<@Nullable String> lastValues = new ArrayList<>();
        long rows;
        long late;
        long results;

        Tally(Key key, long missed) {
            this.key = key;
            this.missed = missed;
        }

        long points() {
            return lines.stream().mapToLong(Line::size).sum();
        }
    }

    Leaders(RunSpec spec) {
        List<OutputSpec.Column> all = spec.output().columns();
        carried = spec.results().carried();
        int first = all.size() - spec.results().outputs().size() + carried;
        columns = all.subList(first, Math.min(all.size(), first + AGGREGATES));
        hasBounds = Facts.hasBounds(spec);
        updates = hasBounds && spec.output().hasTiming() && !spec.windowing().purge();
        ranked = spec.windowing().top() > 0;
        pointsPerLine = POINTS / columns.size() / (spec.output().keys() == 0 ? 2 : SHOWN);
    }

    void count(Key key) {
        Tally tally = tallies.get(key);
        if (tally == null) {
            if (tallies.size() == FOLLOWED) {
                forgetHalf();
            }
            tally = follow(key);
        }
        tally.rows++;
    }

    /** For the key that was counted last. */
    void countLate(Key key) {
        requireNonNull(tallies.get(key)).late++;
    }

    private Tally follow(Key key) {
        var tally = new Tally(key, mostForgotten);
        tallies.put(key, tally);
        return tally;
    }

    private void forgetHalf() {
        forgot = true;
        for (Tally tally : sorted(BY_POSSIBLE_ROWS).subList(FOLLOWED / 2, FOLLOWED)) {
            mostForgotten = Math.max(mostForgotten, tally.rows + tally.missed);
            held -= tally.points();
            tallies.remove(tally.key);
        }
    }

    private List<Tally> sorted(Comparator<Tally> order) {
        return tallies.values().stream().sorted(order).toList();
    }

    void add(Key key, Result result) {
        Tally tally = tallies.get(key);
        if (tally == null) {
            // After a resume, a key can have results and no rows.
            if (forgot || tallies.size() == FOLLOWED) {
                forgot = true;
                return;
            }
            tally = follow(key);
        }
        tally.results++;
        tally.lastValues.clear();
        for (int i = 0; i < columns.size(); i++) {
            if (tally.lines.size() == i) {
                tally.lines.add(new Line(pointsPerLine, updates));
            }
            String text = result.value(carried + i);
            tally.lastValues.add(text == null ? null : Labels.clip(text));
            double value = numberIn(text, i);
            Line line = tally.lines.get(i);
            held -= line.size();
            line.add(new Line.Point(hasBounds ? result.end() : tally.results, result.start(), value, result.timing()));
            held += line.size();
        }
        if (held > HELD_POINTS) {
            makeRoom();
        }
    }

    private double numberIn(@Nullable String text, int column) {
        if (text == null) {
            return Double.NaN;
        }
        boolean number = columns.get(column).holdsNumber(text);
        textLead[column] += number ? -1 : 1;
        return number ? Double.parseDouble(text) : Double.NaN;
    }

    /** Ends, since the leaders' lines and the coarsest lines of all others together take less than half the room. */
    private void makeRoom() {
        List<Tally> others = sorted(BY_ROWS).stream().skip(SHOWN).toList();
        for (int points = pointsPerLine / 2; held > HELD_POINTS / 2; points /= 2) {
            for (Tally tally : others) {
                held -= tally.points();
                for (Line line : tally.lines) {
                    line.limitTo(points);
                }
                held += tally.points();
            }
        }
    }

    Map<String, Object> data(Labels labels) {
        // Under --top, the keys with the most rows need not have a result.
        List<Tally> shown = sorted(BY_ROWS).stream()
                .filter(tally -> !ranked || tally.results > 0)
                .limit(SHOWN)
                .toList();
        return Map.of(
                "followed", tallies.size(),
                "forgot", forgot,
                "columns",
                        IntStream.range(0, columns.size())
                                .mapToObj(i -> Map.of(
                                        "name", Labels.clip(columns.get(i).name()), "mostlyText", textLead[i] > 0))
                                .toList(),
                "keys", shown.stream().map(tally -> data(tally, labels)).toList());
    }

    private static Map<String, Object> data(Tally tally, Labels labels) {
        return Map.of(
                "label", labels.indexOf(tally.key),
                "rows", tally.rows,
                "missed", tally.missed,
                "late", tally.late,
                "results", tally.results,
                "lastValues", tally.lastValues,
                "lines", tally.lines.stream().map(Line::data).toList());
    }
}
