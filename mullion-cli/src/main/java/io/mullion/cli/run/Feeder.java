package io.mullion.cli.run;

import io.mullion.cli.error.DataException;
import io.mullion.cli.error.HeapAlarm;
import io.mullion.cli.error.UsageException;
import io.mullion.cli.input.InputNotes;
import io.mullion.cli.row.Row;
import io.mullion.cli.row.RowCodec;
import io.mullion.cli.sort.SpillingSorter;
import io.mullion.cli.source.RowSource;
import io.mullion.cli.spec.RunSpec;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives all rows to the engine, in the order and with the times that the flags call for, up to the last. */
final class Feeder {
    private static final long HINT_NANOS = TimeUnit.SECONDS.toNanos(3);

    /** Reading the clock for each row or result would show in the time of a run. */
    private static final int SHOW_EVERY = 1024;

    private final RunSpec spec;
    private final Environment environment;
    private final RowSource source;
    private final Engine engine;
    private final Outputs outputs;
    private final Recovery recovery;
    private final ProgressBar bar;
    private final boolean live;
    private final long started = System.nanoTime();
    private boolean mayHint;
    private long read;
    private long done;

    Feeder(
            RunSpec spec,
            Environment environment,
            RowSource source,
            Engine engine,
            Outputs outputs,
            Recovery recovery,
            ProgressBar bar) {
        this.spec = spec;
        this.environment = environment;
        this.source = source;
        this.engine = engine;
        this.outputs = outputs;
        this.recovery = recovery;
        this.bar = bar;
        this.live = FileChecks.hasLiveInput(spec);
        this.mayHint = live && spec.waitsForTheEnd() && spec.source().topic() == null;
    }

    /** Returns when the outputs are complete. */
    InputNotes toEnd() {
        pushAll();
        recovery.beforeLastFiring();
        done = 0;
        engine.fireAll(source.notes(), () -> {
            recovery.duringLastFiring();
            if (++done % SHOW_EVERY == 0) {
                bar.show(() -> Double.NaN, engine.results(), "result");
            }
        });
        outputs.finish();
        recovery.atEnd(source.notes());
        return source.notes();
    }

    private void pushAll() {
        if (spec.holdsAllWindows()) {
            forEachBatch(recovery.eachBatch(engine::pushAll));
        } else if (spec.sortsRows()) {
            pushSorted();
        } else if (spec.windowing().processingTime()) {
            forEachRow(engine::pushOnArrival, engine::followClock);
        } else if (spec.watermarks() != null) {
            forEachRow(engine::pushAndAdvance, engine::followSource);
        } else {
            forEachRow(engine::push, () -> {});
        }
    }

    private void pushSorted() {
        try (var sorter = new SpillingSorter<>(Row.BY_TIME, new RowCodec(), environment.spill())) {
            forEachBatch(batch -> {
                batch.forEach(engine.watching(sorter::add));
                recovery.whileSorting();
            });
            sorter.drainTo(recovery.eachRow(engine::pushAndAdvance).andThen(row -> {
                if (++done % SHOW_EVERY == 0) {
                    bar.show(() -> (double) done / read, done, "sorted row");
                }
            }));
        }
    }

    /** A live source knows its place only between batches, and must be able to stop while no row comes. */
    private void forEachRow(Consumer<Row> push, Runnable passTime) {
        Consumer<Row> each = live ? engine.watching(push) : recovery.eachRow(engine.watching(push));
        Consumer<List<Row>> whole = batch -> {
            batch.forEach(each);
            passTime.run();
        };
        forEachBatch(live ? recovery.eachBatch(whole) : whole);
    }

    private void forEachBatch(Consumer<List<Row>> consumer) {
        for (List<Row> batch = next(); batch != null; batch = next()) {
            HeapAlarm.check();
            consumer.accept(batch);
            read += batch.size();
            if (live) {
                outputs.flush();
            }
            if (mayHint && System.nanoTime() - started > HINT_NANOS) {
                mayHint = false;
                environment
                        .err()
                        .println("Hint: results appear only when the input ends. To get them as rows come, add"
                                + " --out-of-order DUR or --processing-time.");
            }
            bar.show(source::share, read, "row");
        }
    }

    private @Nullable List<Row> next() {
        try {
            return source.next();
        } catch (DataException | UsageException e) {
            recovery.atBadInput();
            throw e;
        }
    }
}
