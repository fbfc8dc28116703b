package io.mullion.table.output;

import io.mullion.table.input.BadRow;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.OutputSpec.Column;
import io.mullion.table.spec.OutputSpec.Content;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the rows that are set aside, as CSV: where each was, why, and its text. */
public final class BadRowWriter implements Consumer<BadRow> {
    private static final String BEGUN = "bad-rows.begun";

    private final Destination destination;
    private final Formulas formulas;
    private @Nullable CsvLayout csv;
    private boolean begun;

    public BadRowWriter(Destination destination, Formulas formulas) {
        this.destination = destination;
        this.formulas = formulas;
    }

    @Override
    public void accept(BadRow row) {
        try {
            layout().write(new String[] {row.source(), row.place(), row.reason(), row.text()});
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }

    private CsvLayout layout() throws IOException {
        if (csv == null) {
            var columns = Stream.of("source", "place", "reason", "row").map(name -> new Column(name, Content.TEXT));
            csv = new CsvLayout(destination.writer(), columns.toList(), false, formulas);
        }
        if (!begun) {
            begun = true;
            csv.begin();
        }
        return csv;
    }

    /** Replaces the file of an earlier run even if no row was bad. */
    public void finish() {
        try {
            layout().flush();
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }

    public void flush() {
        try {
            if (csv != null) {
                csv.flush();
            }
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }

    /** Where the input is read again from its start, the file is written again too, and has no place in a position. */
    public void save(RunPosition position) {
        flush();
        if (destination.isCounted()) {
            position.put(BEGUN, begun);
        }
    }

    public void resume(RunPosition position) {
        begun = position.has(BEGUN) && position.flag(BEGUN);
    }
}
