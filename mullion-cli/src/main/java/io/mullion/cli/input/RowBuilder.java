package io.mullion.cli.input;

import io.mullion.cli.row.Columns;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Gathers the used fields of one row after another, whatever the format, for a {@link RowConverter}. */
final class RowBuilder {
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final Queue<RawRows> spares = new ConcurrentLinkedQueue<>();
    private RawRows rows;

    RowBuilder(Columns columns) {
        for (Field field : Field.allOf(columns)) {
            fields.put(field.name, field);
        }
        rows = new RawRows(fields.size());
    }

    Collection<Field> fields() {
        return fields.values();
    }

    /** Null if the run does not use this column. */
    @Nullable
    Field field(String name) {
        return fields.get(name);
    }

    /** How many rows have been built. */
    long position() {
        return rows.firstPosition + rows.size;
    }

    /** Starts a row in which every field is absent. */
    void begin() {
        rows.begin();
    }

    void set(Field field, char[] text, int from, int to) {
        field.lastRow = position();
        rows.set(field.index, text, from, to);
    }

    /** Marks the row as bad. Its first problem is the one reported. */
    void refuse(String column, String complaint) {
        if (rows.problems[rows.size] == null) {
            rows.problems[rows.size] = RowConverter.problem(column, complaint);
        }
    }

    void build(String source, long line, String original) {
        rows.end(source, line, original);
    }

    boolean hasRows() {
        return rows.size > 0;
    }

    /** Whether the rows must be taken before the next is begun. */
    boolean isFull() {
        return rows.isFull();
    }

    /** Gives up the rows that have been built. A row that has only been begun stays. */
    RawRows take() {
        RawRows built = rows;
        RawRows spare = spares.poll();
        rows = spare == null ? new RawRows(fields.size()) : spare;
        built.continueIn(rows);
        return built;
    }

    /** Takes back rows that are no longer needed, from any thread, to fill them again. */
    void recycle(RawRows used) {
        used.clear();
        spares.add(used);
    }
}
