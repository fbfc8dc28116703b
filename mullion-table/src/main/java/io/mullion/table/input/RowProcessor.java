package io.mullion.table.input;

import io.mullion.table.error.DataException;
import io.mullion.table.error.RowException;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.row.Row;
import io.mullion.table.spec.InputSpec;
import io.mullion.time.Watermark;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what becomes of each line that a format has split, and counts it.
 *
 * <p>Invariant: every line is converted, filtered out, set aside, skipped as unmatched, a header or its title, or held.
 * A line is held if it cannot be read but may be the title of a repeated header. That is possible only if the first
 * header had a title. The next lines show which it is.
 */
public final class RowProcessor {
    private static final String TITLE_WARNING = "title-warning";
    private static final String HELD = "held";

    private final ValueParser values;
    private final RowFrame frame;
    private final RowConverter converter;
    private final @Nullable RowFilter filter;
    private final @Nullable LatestTime latest;
    private final @Nullable Consumer<BadRow> badRows;
    private final String unit;
    private final boolean timed;
    private final Queue<Held> held = new ArrayDeque<>();
    private boolean holding;
    private long position;
    private long filtered;
    private long setAside;
    private long titles;
    private long headers;
    private long unmatched;
    private @Nullable String titleWarning;

    private record Held(BadRow row, String message) {}

    /** @param unit what a row's place is counted in, such as "line" */
    public RowProcessor(InputSpec spec, Consumer<BadRow> badRows, String unit) {
        this.values = new ValueParser(spec);
        this.frame = RowFrame.of(spec, values);
        this.converter = new RowConverter(spec, frame);
        this.filter = RowFilter.of(spec, frame);
        this.latest = filter == null || spec.fill() == null
                ? null
                : new LatestTime(spec, spec.fill().maxJump());
        this.badRows = spec.badRows() == null ? null : badRows;
        this.unit = unit;
        this.timed = spec.columns().time() != null;
    }

    /** Takes the time of a topic's next record. */
    public void setRecordTime(long time) {
        if (latest != null) {
            latest.setRecordTime(time);
        }
    }

    /** Null if the row is left out. */
    @Nullable
    public Row take(RawRows rows, int row) {
        values.beforeRow(rows);
        frame.moveTo(rows, row);
        if (rows.flaws[row] != null || filter != null || holding) {
            return sift(rows, row);
        }
        return convert(rows, row);
    }

    /** Takes the plain rows that follow some others. */
    public List<Row> takePlain(RawRows before, PlainRun run) {
        release(0);
        values.beforeRow(before);
        converter.count(run);
        filtered += run.filtered;
        unmatched += run.unmatched;
        position += run.rows;
        return Objects.requireNonNull(run.batch).rows(run.firstRow, run.rows, position - run.rows);
    }

    public WorkerPool newWorkers(InputSpec spec, int threads) {
        return new WorkerPool(spec, values, threads);
    }

    private @Nullable Row convert(RawRows rows, int row) {
        try {
            Row converted = converter.convert(rows, row, position);
            values.currencies.requireOneEach(rows, row, unit, values.missing);
            position++;
            return converted;
        } catch (RowException e) {
            refuse(rows, row, RowFlaw.of(e));
            return null;
        }
    }

    private @Nullable Row sift(RawRows rows, int row) {
        RowFlaw flaw = rows.flaws[row];
        if (flaw != null && flaw.kind == RowFlaw.Kind.HEADER) {
            skipHeader(rows, row);
            return null;
        }
        if (flaw != null && flaw.kind == RowFlaw.Kind.UNMATCHED) {
            unmatched++;
            return null;
        }
        boolean misshapen = flaw != null && flaw.kind == RowFlaw.Kind.SHAPE;
        try {
            if (filter != null && (misshapen ? filter.excludesByName(rows, row) : !filter.admits())) {
                release(0);
                filtered++;
                if (latest != null && flaw == null) {
                    latest.see(rows, row);
                }
                return null;
            }
        } catch (RowException incomparable) {
            flaw = flaw != null ? flaw : RowFlaw.of(incomparable);
        }
        if (flaw != null) {
            refuse(rows, row, flaw);
            return null;
        }
        Row converted = convert(rows, row);
        if (converted != null) {
            release(0);
            if (latest != null) {
                latest.see(rows, row);
            }
        }
        return converted;
    }

    private void skipHeader(RawRows rows, int row) {
        if (!timed && held.size() < rows.titleLines && titleWarning == null) {
            titleWarning = rows.source + " repeats its header on line " + rows.lines[row]
                    + ". If that header has a title too, the title may have counted as a row. Drop it with --where.";
        }
        headers++;
        titles += held.size();
        held.clear();
        holding = false;
    }

    private void refuse(RawRows rows, int row, RowFlaw flaw) {
        var bad = new BadRow(rows.source, rows.place(row, unit), flaw.reason(), rows.originals[row]);
        held.add(new Held(bad, flaw.at(bad.source(), bad.place())));
        release(rows.titleLines == 0 || converter.hasTime(rows, row) ? 0 : rows.titleLines);
    }

    /** Reports the held lines as bad rows, except for the last {@code keep} of them. */
    public void release(int keep) {
        while (held.size() > keep) {
            Held bad = held.remove();
            if (badRows == null) {
                throw new DataException(
                        bad.message + " To go on without such rows, add --bad-rows FILE, or drop them with --where.");
            }
            setAside++;
            badRows.accept(bad.row);
        }
        holding = !held.isEmpty();
    }

    /** To be called after the last row. */
    public void end() {
        release(0);
        values.end();
    }

    /** Adds its own counts to those of the format. */
    public InputNotes notes(long emptyRows, long titleLines, long tombstones, List<String> formatWarnings) {
        List<String> warnings = new ArrayList<>(formatWarnings);
        String doubt = values.doubt();
        if (doubt != null) {
            warnings.add(doubt);
        }
        if (titleWarning != null) {
            warnings.add(titleWarning);
        }
        for (Held bad : held) {
            // Only a signal, or --once, ends a run while a line is held.
            warnings.add(bad.message
                    + " The line is not counted: the run ended before it was clear whether this is a bad row or"
                    + " the title of a repeated header.");
        }
        return new InputNotes(
                latest == null ? Long.MIN_VALUE : latest.trusted.watermark(),
                filtered,
                setAside,
                tombstones,
                emptyRows,
                titleLines + titles,
                headers,
                unmatched,
                converter.repeatedTimes(),
                converter.missing(),
                warnings);
    }

    public CurrencyCheck currencies() {
        return values.currencies;
    }

    /** Goes on after so many rows that an earlier run has converted. */
    public void resume(InputNotes notes, long rows) {
        position = rows;
        filtered = notes.filtered();
        if (latest != null) {
            latest.trusted.emitWatermark(new Watermark(notes.fillThrough()));
        }
        setAside = notes.setAside();
        headers = notes.repeatedHeaders();
        unmatched = notes.unmatchedLines();
        converter.resume(notes);
    }

    /** Stores what the lines of files have shown, beyond the notes. */
    public void save(RunPosition stored) {
        values.save(stored);
        stored.putAll(TITLE_WARNING, titleWarning == null ? List.of() : List.of(titleWarning));
        stored.putAll(
                HELD,
                held.stream()
                        .flatMap(line -> Stream.of(
                                line.row.source(), line.row.place(), line.row.reason(), line.row.text(), line.message))
                        .toList());
    }

    public void resume(RunPosition stored) {
        values.resume(stored);
        stored.texts(TITLE_WARNING).forEach(warning -> titleWarning = warning);
        for (Iterator<String> parts = stored.texts(HELD).iterator(); parts.hasNext(); ) {
            held.add(new Held(new BadRow(parts.next(), parts.next(), parts.next(), parts.next()), parts.next()));
        }
        holding = !held.isEmpty();
    }
}
