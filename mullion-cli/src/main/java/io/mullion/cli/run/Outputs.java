package io.mullion.cli.run;

import io.mullion.cli.output.Destination;
import io.mullion.cli.output.LateWriter;
import io.mullion.cli.output.Result;
import io.mullion.cli.output.ResultWriter;
import io.mullion.cli.resume.CountedFile;
import io.mullion.cli.resume.Position;
import io.mullion.cli.row.Row;
import io.mullion.cli.spec.RunSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that a run writes while it goes. No file is touched before the first write, or {@link #resume}. */
final class Outputs implements AutoCloseable {
    private final List<Destination> destinations = new ArrayList<>();
    private final ResultWriter results;
    private final @Nullable LateWriter lateRows;
    private final ZoneWarning zoneWarning;
    private final LeapWarnings leaps;

    /** @param header the inputs' own, for late rows */
    Outputs(RunSpec spec, Environment environment, Supplier<String> header) {
        results = new ResultWriter(
                spec.output(), add("output", spec.output().file(), spec, environment), environment.terminal());
        String lateFile = spec.output().lateFile();
        lateRows = lateFile == null ? null : new LateWriter(add("late-output", lateFile, spec, environment), header);
        zoneWarning = new ZoneWarning(spec.windowing().window(), spec.output().zone(), environment.err());
        leaps = new LeapWarnings(spec.output().zone(), environment.err());
    }

    private Destination add(String role, String file, RunSpec spec, Environment environment) {
        CountedFile counted =
                spec.durability().checkpointDir() == null ? null : CountedFile.of(role, file, environment.stop());
        var destination = new Destination(file, environment.out(), counted);
        destinations.add(destination);
        return destination;
    }

    void write(Result result) {
        zoneWarning.check(result.start());
        results.write(result);
    }

    /** Null if late rows are only counted. */
    @Nullable
    Consumer<Row> lateRows() {
        return lateRows == null ? null : lateRows::write;
    }

    LeapWarnings leaps() {
        return leaps;
    }

    /** Lets readers see all so far. */
    void flush() {
        results.flush();
        if (lateRows != null) {
            lateRows.flush();
        }
    }

    void finish() {
        results.finish();
        if (lateRows != null) {
            lateRows.finish();
        }
    }

    /** Makes all so far safe, without changing what will follow. */
    void save(Position position) {
        zoneWarning.save(position);
        leaps.save(position);
        results.save(position);
        if (lateRows != null) {
            lateRows.save(position);
        }
        destinations.forEach(destination -> destination.save(position));
    }

    /** Refuses outputs that are not as {@link #save} left them. Changes nothing. */
    void verify(Position position) {
        destinations.forEach(destination -> destination.verify(position));
    }

    /** Goes on from a verified position. Finished files are left alone. */
    void resume(Position position) {
        zoneWarning.resume(position);
        leaps.resume(position);
        if (position.isFinished()) {
            return;
        }
        destinations.forEach(Destination::resume);
        results.resume(position);
        if (lateRows != null) {
            lateRows.resume(position);
        }
    }

    @Override
    public void close() {
        try (results) {
            if (lateRows != null) {
                lateRows.close();
            }
        }
    }
}
