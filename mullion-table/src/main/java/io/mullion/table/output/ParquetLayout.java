package io.mullion.table.output;

import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.parquet.ParquetField;
import io.mullion.table.parquet.ParquetWriter;
import io.mullion.table.spec.OutputSpec;
import io.mullion.table.value.Cells;
import io.mullion.table.value.PrintedTime;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A Parquet file, which can be read only once it has been ended. */
final class ParquetLayout implements ResultLayout {
    private final List<OutputSpec.Column> columns;
    private final Consumer<String> warnings;
    private final Path temporaryFolder;
    private final ParquetWriter writer;

    ParquetLayout(OutputStream out, List<OutputSpec.Column> columns, Path temporaryFolder, Consumer<String> warnings) {
        this.columns = columns;
        this.warnings = warnings;
        this.temporaryFolder = temporaryFolder;
        List<ParquetField> fields = columns.stream().map(ParquetLayout::field).toList();
        try {
            this.writer = new ParquetWriter(new BufferedOutputStream(out, 1 << 16), fields, temporaryFolder);
        } catch (IOException e) {
            throw noRoom(e);
        }
    }

    private static ParquetField field(OutputSpec.Column column) {
        return new ParquetField(
                column.name(),
                switch (column.type()) {
                    case TEXT -> ParquetField.Type.TEXT;
                    case TIME -> ParquetField.Type.TIMESTAMP;
                    case COUNT -> ParquetField.Type.LONG;
                    case EXACT -> ParquetField.Type.EXACT;
                    case ROUNDED -> ParquetField.Type.DOUBLE;
                });
    }

    @Override
    public void write(@Nullable Object[] cells) throws IOException {
        for (int i = 0; i < cells.length; i++) {
            Object cell = cells[i];
            cells[i] = cell == null ? null : typed(cell, columns.get(i));
        }
        try {
            writer.write(cells);
        } catch (IOException e) {
            if (writer.spools()) {
                throw noRoom(e);
            }
            throw e;
        }
    }

    private static Object typed(Object cell, OutputSpec.Column column) {
        return switch (column.type()) {
            case TEXT -> Cells.text(cell);
            case TIME -> ((PrintedTime) cell).millis();
            case COUNT ->
                cell instanceof Long ? cell : (Object) Cells.number(cell).longValueExact();
            case EXACT -> Cells.number(cell);
            case ROUNDED -> nearestDouble(Cells.number(cell), column);
        };
    }

    private static double nearestDouble(BigDecimal number, OutputSpec.Column column) {
        double nearest = number.doubleValue();
        if (Double.isInfinite(nearest)) {
            throw new DataException("A value of " + Text.quote(column.name())
                    + " is too large for Parquet, whose doubles end at 1.7e308. Use --format csv or jsonl.");
        }
        return nearest;
    }

    private DataException noRoom(IOException e) {
        return new DataException(
                "Cannot keep the results for Parquet in " + temporaryFolder + ": " + Text.reason(e)
                        + ". Set TMPDIR to a folder with room.",
                e);
    }

    /** Nothing can be read before the end, so nobody waits for it. */
    @Override
    public void flush() {}

    @Override
    public void end() throws IOException {
        for (String name : writer.finish()) {
            warnings.accept("Parquet's decimals have 38 digits, and " + Text.quote(name)
                    + " needs more, so it is written as text. Cast it when you read it.");
        }
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
