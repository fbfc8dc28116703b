package io.mullion.cli.run;

import io.mullion.codec.StoredId;
import io.mullion.table.row.Row;
import io.mullion.table.row.RowCodec;
import io.mullion.triggers.DeltaTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.Window;
import java.time.ZoneId;

/** A delta trigger that never sees a row without a value: it would measure from that row for ever, and never fire. */
final class ColumnDeltaTrigger extends Trigger<Row, Window> {
    private final int column;
    private final Trigger<Row, Window> delta;

    ColumnDeltaTrigger(int column, double threshold) {
        this.column = column;
        this.delta = DeltaTrigger.of(threshold, new ColumnDelta(column), new RowCodec());
    }

    @Override
    public TriggerResult onElement(Row row, long timestamp, Window window, TriggerContext ctx) throws Exception {
        return row.number(column) == null ? TriggerResult.CONTINUE : delta.onElement(row, timestamp, window, ctx);
    }

    @Override
    public TriggerResult onProcessingTime(long time, Window window, TriggerContext ctx) {
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onEventTime(long time, Window window, TriggerContext ctx) {
        return TriggerResult.CONTINUE;
    }

    @Override
    public void clear(Window window, TriggerContext ctx) throws Exception {
        delta.clear(window, ctx);
    }

    @Override
    public StoredId getStoredId() {
        return delta.getStoredId();
    }

    @Override
    public String toString() {
        return delta.toString();
    }

    @Override
    public String describe() {
        return delta.describe();
    }

    @Override
    public String describeWait(Window window, TriggerContext ctx, ZoneId zone) {
        return describe();
    }
}
