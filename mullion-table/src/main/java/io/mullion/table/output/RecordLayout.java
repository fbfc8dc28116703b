package io.mullion.table.output;

import io.mullion.table.spec.OutputSpec;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A record for each result: its keys with commas between them, and its line of JSON. */
final class RecordLayout implements ResultLayout {
    private final StringWriter line = new StringWriter();
    private final JsonLinesLayout json;
    private final RecordOutlet outlet;
    private final int keys;
    private final LongSupplier timestamp;

    /** @param timestamp gives that of the result which is being written */
    RecordLayout(RecordOutlet outlet, OutputSpec spec, LongSupplier timestamp) throws IOException {
        this.timestamp = timestamp;
        this.outlet = outlet;
        this.keys = spec.keys();
        this.json = new JsonLinesLayout(line, spec.columns(), false);
    }

    @Override
    public void write(@Nullable Object[] cells) throws IOException {
        line.getBuffer().setLength(0);
        json.write(cells);
        json.flush();
        outlet.send(
                keys == 0 ? null : String.join(",", Arrays.copyOf(cells, keys, String[].class)),
                line.toString().stripTrailing(),
                timestamp.getAsLong());
    }

    @Override
    public void flush() {}
}
