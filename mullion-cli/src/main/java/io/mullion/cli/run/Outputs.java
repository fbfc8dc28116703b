package io.mullion.cli.run;

import io.mullion.cli.spec.RunSpec;
import io.mullion.connect.ConnectorContext;
import io.mullion.table.error.HeapAlarm;
import io.mullion.table.input.BadRow;
import io.mullion.table.output.BadRowWriter;
import io.mullion.table.output.Formulas;
import io.mullion.table.output.LateWriter;
import io.mullion.table.output.Outlet;
import io.mullion.table.output.Result;
import io.mullion.table.output.ResultWriter;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.row.Row;
import io.mullion.table.spec.OutputSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that a run writes while it goes. No file is touched before the first write, or {@link #resume}. */
final class Outputs implements AutoCloseable {
    private final List<Outlet> outlets = new ArrayList<>();
    private final Formulas formulas;
    private final ResultWriter results;
    private final @Nullable LateWriter lateRows;
    private final @Nullable BadRowWriter badRows;
    private final ZoneWarning zoneWarning;
    private final JumpWarnings jumps;
    private boolean closed;
    private Supplier<String> header = () -> "";

    Outputs(RunSpec spec, Environment environment) {
        OutputSpec output = spec.output();
        var targets = new OutputTargets(spec, environment);
        formulas = new Formulas(output.rawText(), spec.rules());
        results = new ResultWriter(
                output,
                add(targets.results()),
                environment.terminal(),
                formulas,
                environment.spill().folder(),
                warning -> environment.err().println("Warning: " + warning));
        String lateFile = output.lateFile();
        lateRows = lateFile == null ? null : new LateWriter(add(targets.lateRows(lateFile)), () -> header.get());
        String badFile = spec.input().badRows();
        badRows = badFile == null
                ? null
                : new BadRowWriter(add(targets.badRows(badFile)), new Formulas(output.rawText(), spec.rules()));
        zoneWarning = new ZoneWarning(spec.windowing().window(), output.zone(), environment.err());
        jumps = new JumpWarnings(output.zone(), environment.err());
    }

    private <O extends Outlet> O add(O outlet) {
        outlets.add(outlet);
        return outlet;
    }

    /** Late rows are written under the input's own header. */
    void takeHeaderFrom(Supplier<String> input) {
        header = input;
    }

    void write(Result result) {
        HeapAlarm.check();
        zoneWarning.check(result.start());
        results.write(result);
    }

    void setAside(BadRow row) {
        Objects.requireNonNull(badRows).accept(row);
    }

    /** Null if late rows are only counted. */
    @Nullable
    Consumer<Row> lateRows() {
        return lateRows == null ? null : lateRows::write;
    }

    JumpWarnings jumps() {
        return jumps;
    }

    /** How many cells of the results got an apostrophe. */
    long formulas() {
        results.await();
        return formulas.count();
    }

    /** Lets readers see all so far. */
    void flush() {
        flushWriters();
        outlets.forEach(Outlet::flush);
    }

    private void flushWriters() {
        results.flush();
        if (badRows != null) {
            badRows.flush();
        }
    }

    void finish() {
        results.finish();
        if (lateRows != null) {
            lateRows.finish();
        }
        if (badRows != null) {
            badRows.finish();
        }
        // The results look finished only if all else has been written.
        outlets.forEach(Outlet::flush);
        for (int i = outlets.size() - 1; i >= 0; i--) {
            outlets.get(i).complete();
        }
    }

    /** Makes all so far safe, without changing what will follow. */
    void save(RunPosition position) {
        zoneWarning.save(position);
        jumps.save(position);
        results.save(position);
        formulas.save(position);
        if (lateRows != null) {
            lateRows.save(position);
        }
        if (badRows != null) {
            badRows.save(position);
        }
        outlets.forEach(outlet -> outlet.save(position));
    }

    /** Says that a checkpoint with this position is on the disk. */
    void commit(RunPosition position) {
        results.await();
        outlets.forEach(outlet -> outlet.commit(position));
    }

    /** Refuses outputs that are not as {@link #save} left them. Changes nothing. */
    void open(ConnectorContext context) {
        outlets.forEach(outlet -> outlet.open(context));
    }

    /** Goes on from a verified position. Finished files are left alone. */
    void resume(RunPosition position, boolean finished) {
        zoneWarning.resume(position);
        jumps.resume(position);
        formulas.resume(position);
        if (finished) {
            return;
        }
        results.resume(position);
        if (lateRows != null) {
            lateRows.resume(position);
        }
        if (badRows != null) {
            badRows.resume(position);
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            close(0);
        }
    }

    /** Closes each, whatever the others throw. */
    private void close(int from) {
        if (from == outlets.size()) {
            try {
                flushWriters();
            } finally {
                results.close();
            }
            return;
        }
        Outlet outlet = outlets.get(from);
        try (outlet) {
            close(from + 1);
        }
    }
}
