package io.mullion.cli.run;

import io.mullion.cli.error.DataException;
import io.mullion.cli.error.UsageException;
import io.mullion.cli.input.InputNotes;
import io.mullion.cli.input.RowFeed;
import io.mullion.cli.row.Row;
import io.mullion.cli.row.RowCodec;
import io.mullion.cli.sort.SpillSpace;
import io.mullion.cli.sort.SpillingSorter;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.WatermarkSpec;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives all rows to the engine, in the order and with the watermarks that the flags call for, up to the last. */
final class Feeder {
    private final RunSpec spec;
    private final RowFeed feed;
    private final Engine engine;
    private final Outputs outputs;
    private final Recovery recovery;
    private final boolean live;

    Feeder(RunSpec spec, RowFeed feed, Engine engine, Outputs outputs, Recovery recovery) {
        this.spec = spec;
        this.feed = feed;
        this.engine = engine;
        this.outputs = outputs;
        this.recovery = recovery;
        this.live = FileChecks.hasLiveInput(spec);
    }

    /** Returns when the outputs are complete. */
    InputNotes toEnd(SpillSpace spill) {
        pushAll(spill);
        recovery.beforeLastFiring();
        engine.fireAll(recovery::duringLastFiring);
        outputs.finish();
        recovery.atEnd(feed.notes());
        return feed.notes();
    }

    private void pushAll(SpillSpace spill) {
        WatermarkSpec watermarks = spec.watermarks();
        if (watermarks != null) {
            forEachRow(recovery.eachRow(engine::pushAndAdvance));
        } else if (spec.holdsAllWindows()) {
            forEachBatch(recovery.eachBatch(engine::pushAll));
        } else if (spec.sortsRows()) {
            pushSorted(spill);
        } else {
            forEachRow(recovery.eachRow(engine::push));
        }
    }

    private void pushSorted(SpillSpace spill) {
        try (var sorter = new SpillingSorter<>(Comparator.comparingLong(Row::time), new RowCodec(), spill)) {
            forEachBatch(batch -> {
                batch.forEach(sorter::add);
                recovery.whileSorting();
            });
            sorter.drainTo(recovery.eachRow(engine::pushAndAdvance));
        }
    }

    private void forEachRow(Consumer<Row> consumer) {
        forEachBatch(batch -> batch.forEach(consumer));
    }

    private void forEachBatch(Consumer<List<Row>> consumer) {
        for (List<Row> batch = next(); batch != null; batch = next()) {
            consumer.accept(batch);
            long silence = feed.takeSilence();
            if (live && silence > 0 && spec.watermarks() != null) {
                engine.passSilence(silence);
            }
            if (live) {
                outputs.flush();
            }
        }
    }

    private @Nullable List<Row> next() {
        try {
            return feed.next();
        } catch (DataException | UsageException e) {
            recovery.atBadInput();
            throw e;
        }
    }
}
