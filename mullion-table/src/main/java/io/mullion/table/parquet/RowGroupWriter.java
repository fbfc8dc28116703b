package io.mullion.table.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Lays out a file whose types are settled: its row groups as they fill, and then the footer. */
final class RowGroupWriter {
    /** As in DuckDB. Readers share their work out by row groups. */
    private static final int MAX_ROWS = 122_880;

    private static final long MAX_BYTES = 32 << 20;

    private final OutputStream out;
    private final List<StoredField> fields;
    private final List<RowGroup> groups = new ArrayList<>();
    private final List<ChunkWriter> chunks = new ArrayList<>();
    private long position = Integer.BYTES;
    private long allRows;
    private int rows;
    private long bytes;

    RowGroupWriter(OutputStream out, List<StoredField> fields) throws IOException {
        this.out = out;
        this.fields = fields;
        writeInt(ParquetFile.MAGIC);
    }

    void add(@Nullable Object[] row) throws IOException {
        if (rows == 0) {
            fields.forEach(field -> chunks.add(new ChunkWriter(field)));
        }
        for (int i = 0; i < row.length; i++) {
            bytes += chunks.get(i).add(row[i]);
        }
        if (++rows == MAX_ROWS || bytes >= MAX_BYTES) {
            endGroup();
        }
    }

    private void endGroup() throws IOException {
        var group = new RowGroup(new ArrayList<>(), 0, rows);
        for (ChunkWriter writer : chunks) {
            ColumnChunk chunk = writer.writeTo(out, position);
            position += chunk.getMeta_data().getTotal_compressed_size();
            group.setTotal_byte_size(
                    group.getTotal_byte_size() + chunk.getMeta_data().getTotal_uncompressed_size());
            group.addToColumns(chunk);
        }
        groups.add(group);
        chunks.clear();
        allRows += rows;
        rows = 0;
        bytes = 0;
    }

    void finish() throws IOException {
        if (rows > 0) {
            endGroup();
        }
        var footer = new FileMetaData(1, new ArrayList<>(), allRows, groups);
        footer.setCreated_by("mullion");
        footer.addToSchema(new SchemaElement("schema").setNum_children(fields.size()));
        for (StoredField field : fields) {
            footer.addToSchema(field.element());
            footer.addToColumn_orders(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()));
        }
        var encoded = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, encoded);
        encoded.writeTo(out);
        writeInt(encoded.size());
        writeInt(ParquetFile.MAGIC);
        out.flush();
    }

    private void writeInt(int value) throws IOException {
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(value)
                .array());
    }
}
