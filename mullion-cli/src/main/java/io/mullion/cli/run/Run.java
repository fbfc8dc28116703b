package io.mullion.cli.run;

import io.mullion.JobFailedException;
import io.mullion.cli.input.RowFeed;
import io.mullion.cli.output.Destination;
import io.mullion.cli.output.LateWriter;
import io.mullion.cli.output.Result;
import io.mullion.cli.output.ResultOrder;
import io.mullion.cli.output.ResultWriter;
import io.mullion.cli.row.Row;
import io.mullion.cli.row.RowCodec;
import io.mullion.cli.sort.SpillingSorter;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.WindowSpec;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One {@code mullion run}: rows in, through the engine, results out. */
public final class Run implements AutoCloseable {
    private final RunSpec spec;
    private final Environment environment;
    private final boolean live;
    private final RowFeed feed;
    private final ResultWriter results;
    private final @Nullable LateWriter lateRows;
    private final ZoneWarning zoneWarning;

    private Run(RunSpec spec, Environment environment) {
        this.spec = spec;
        this.environment = environment;
        live = FileChecks.hasLiveInput(spec);
        feed = RowFeed.start(spec.input(), environment.in());
        results = new ResultWriter(
                spec.output(), new Destination(spec.output().file(), environment.out()), environment.terminal());
        String lateFile = spec.output().lateFile();
        lateRows = lateFile == null ? null : new LateWriter(new Destination(lateFile, environment.out()), feed::header);
        zoneWarning = new ZoneWarning(spec.windowing().window(), spec.output().zone(), environment.err());
    }

    /** Returns once all output is written. Results that fired before a failure are written too. */
    public static Summary execute(RunSpec spec, Environment environment) {
        FileChecks.check(spec);
        try (var run = new Run(spec, environment)) {
            return run.toEnd();
        } catch (JobFailedException e) {
            // Writing fails inside the job's callbacks, and is no fault of the job's.
            if (e.getCause() instanceof Error cause) {
                throw cause;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private Summary toEnd() {
        try (var order = new ResultOrder(environment.spill(), this::write);
                var engine = new Engine(spec, order, lateRows == null ? null : lateRows::write)) {
            Duration outOfOrder = spec.outOfOrder();
            if (outOfOrder != null) {
                long disorder = outOfOrder.toMillis();
                forEachRow(row -> engine.pushAndAdvance(row, disorder));
            } else if (!spec.windowing().dependsOnOrder()) {
                forEachBatch(engine::pushAll);
            } else if (spec.input().columns().time() != null) {
                pushSorted(engine);
            } else {
                forEachRow(engine::push);
            }
            engine.finish();
            results.finish();
            if (lateRows != null) {
                lateRows.finish();
            }
            return engine.summary(feed.emptyRows(), feed.absentFields());
        }
    }

    private void pushSorted(Engine engine) {
        // A row exactly at a session's end still joins it, so the session must outlast all rows of that instant.
        long disorder = spec.windowing().window() instanceof WindowSpec.Session ? 1 : 0;
        try (var sorter =
                new SpillingSorter<>(Comparator.comparingLong(Row::time), new RowCodec(), environment.spill())) {
            forEachRow(sorter::add);
            sorter.drainTo(row -> engine.pushAndAdvance(row, disorder));
        }
    }

    private void forEachRow(Consumer<Row> consumer) {
        forEachBatch(batch -> batch.forEach(consumer));
    }

    private void forEachBatch(Consumer<List<Row>> consumer) {
        for (List<Row> batch = feed.next(); !batch.isEmpty(); batch = feed.next()) {
            consumer.accept(batch);
            if (live) {
                results.flush();
                if (lateRows != null) {
                    lateRows.flush();
                }
            }
        }
    }

    private void write(Result result) {
        zoneWarning.check(result.start());
        results.write(result);
    }

    @Override
    public void close() {
        try (feed;
                results) {
            if (lateRows != null) {
                lateRows.close();
            }
        }
    }
}
