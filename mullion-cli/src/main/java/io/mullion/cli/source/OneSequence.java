package io.mullion.cli.source;

import io.mullion.cli.resume.RunPosition;
import io.mullion.cli.row.Row;
import java.util.function.LongSupplier;

/** The event time of rows that come in one order. */
public final class OneSequence implements EventTime {
    private static final String NAME = "watermark";

    private final Watermarks watermarks;
    private final LongSupplier silence;

    /** @param silence gives the milliseconds of silence since it was last asked */
    public OneSequence(Watermarks watermarks, LongSupplier silence) {
        this.watermarks = watermarks;
        this.silence = silence;
    }

    @Override
    public long afterRow(Row row) {
        return watermarks.afterRow(row);
    }

    @Override
    public long betweenBatches() {
        long millis = silence.getAsLong();
        return millis > 0 ? watermarks.afterSilence(millis) : Long.MIN_VALUE;
    }

    @Override
    public long withoutDisorder() {
        return watermarks.withoutDisorder();
    }

    @Override
    public void save(RunPosition position) {
        watermarks.save(NAME, position);
    }

    @Override
    public void resume(RunPosition position) {
        watermarks.resume(NAME, position);
    }
}
