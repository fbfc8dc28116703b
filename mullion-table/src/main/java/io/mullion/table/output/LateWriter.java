package io.mullion.table.output;

import io.mullion.table.resume.RunPosition;
import io.mullion.table.row.Row;
import java.io.IOException;
import java.util.function.Supplier;

/** Writes late rows as they came, under the input's own header, so that the file can be an input again. */
public final class LateWriter {
    private final Destination destination;
    private final Supplier<String> header;
    private boolean started;

    /** @param header asked once reading has begun; empty if the format has none */
    public LateWriter(Destination destination, Supplier<String> header) {
        this.destination = destination;
        this.header = header;
    }

    public void write(Row row) {
        start();
        writeLine(row.original());
    }

    private void start() {
        if (!started) {
            started = true;
            writeLine(header.get());
        }
    }

    private void writeLine(String line) {
        try {
            destination.writer().append(line).append(line.isEmpty() ? "" : "\n");
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }

    public void save(RunPosition position) {
        position.put("late-output.begun", started);
    }

    public void resume(RunPosition position) {
        started = position.flag("late-output.begun");
    }

    /** Replaces the file of an earlier run even if no row was late. */
    public void finish() {
        start();
    }
}
