package io.mullion.table.source;

import io.mullion.connect.ConnectorContext;
import io.mullion.table.error.Text;
import io.mullion.table.resume.Fingerprint;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.resume.StopSignal;
import io.mullion.table.row.Row;
import io.mullion.table.row.RowCodec;
import io.mullion.table.sort.SpillStrings;
import io.mullion.table.spec.InputSpec;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Ties a checkpoint to the contents of the input files, whatever their names and dates.
 *
 * <p>Usually every byte must stay. After bad input, which has to change before the run can go on, only the rows that
 * the run has taken must.
 */
final class InputFiles {
    private static final String FILES = "input";
    private static final String ROWS_TAKEN = "rows-taken";

    private final InputSpec spec;
    private final StopSignal stop;
    private final List<String> prints;

    /** Reads all files once. */
    InputFiles(InputSpec spec, StopSignal stop) {
        this.spec = spec;
        this.stop = stop;
        this.prints = printFiles();
    }

    private List<String> printFiles() {
        return spec.files().stream()
                .map(file -> Fingerprint.of(file, Long.MAX_VALUE, stop).text())
                .toList();
    }

    Map<String, String> position() {
        var position = new RunPosition();
        position.putAll(FILES, prints);
        return position.toMap();
    }

    /**
     * Ties a position to the first rows alone, which it reads again.
     *
     * @return null if a file has changed during the run, so that these may not be the rows that were taken
     */
    @Nullable
    Map<String, String> positionOfFirstRows(long rows) {
        String print = printRows(rows);
        return printFiles().equals(prints) ? Map.of(ROWS_TAKEN, print) : null;
    }

    /** Refuses files other than those from which a run took its rows. */
    void verify(ConnectorContext context) {
        var position = new RunPosition(context.position());
        long rows = position.number(ReplayedRows.GIVEN);
        if (position.has(ROWS_TAKEN)) {
            if (!printRows(rows).equals(position.text(ROWS_TAKEN))) {
                throw context.cannotResume(
                        "the input has changed within the " + Text.count(rows, "row")
                                + " that the run has already used",
                        "Restore those rows, and change only the rows after them");
            }
            return;
        }
        List<String> stored = position.texts(FILES);
        if (stored.size() != prints.size()) {
            throw context.cannotResume(
                    "that run had " + Text.count(stored.size(), "input file") + ", and this one has " + prints.size(),
                    "Name the same files");
        }
        for (int i = 0; i < prints.size(); i++) {
            if (!stored.get(i).equals(prints.get(i))) {
                throw context.cannotResume(
                        "the input " + spec.files().get(i) + " has changed (" + change(stored.get(i), prints.get(i))
                                + ")",
                        "Give the same files in the same order");
            }
        }
    }

    private static String change(String before, String now) {
        long had = Fingerprint.lengthOf(before);
        long has = Fingerprint.lengthOf(now);
        return had == has
                ? "the size is the same, but not the content"
                : "it had " + Text.count(had, "byte") + ", and has " + Text.count(has, "byte");
    }

    /** Covers all that the first rows can have put into a window or an output. */
    private String printRows(long rows) {
        var print = new Fingerprint();
        var out = new DataOutputStream(print);
        var codec = new RowCodec();
        try (RowFeed feed = RowFeed.start(spec, FileInputStream::new, setAside -> {}, 1)) {
            for (long left = rows; left > 0; ) {
                stop.abandonIfRaised();
                List<Row> batch = feed.next();
                if (batch == null) {
                    break;
                }
                for (int i = 0; i < batch.size() && left > 0; i++, left--) {
                    codec.write(batch.get(i), out);
                    SpillStrings.write(batch.get(i).original(), out);
                }
            }
            SpillStrings.write(rows > 0 ? feed.header() : "", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return print.text();
    }
}
