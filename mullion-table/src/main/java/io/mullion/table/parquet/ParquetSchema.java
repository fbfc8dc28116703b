package io.mullion.table.parquet;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of a file, from the tree of fields that its footer lists depth first. */
final class ParquetSchema {
    // The fields of a SchemaElement.
    static final int NAME = 4;
    private static final int TYPE = 1;
    private static final int REPETITION = 3;
    private static final int CHILDREN = 5;

    private static final int REQUIRED = 0;
    private static final int REPEATED = 2;
    private static final int MAX_DEPTH = 200;

    private final List<ParquetColumn> columns = new ArrayList<>();
    private final List<ThriftStruct> elements;
    private int next;
    private int chunks;

    ParquetSchema(List<ThriftStruct> elements) {
        this.elements = elements;
        addChildren(nextElement(), "", 0, 0);
        if (next != elements.size()) {
            throw noTree();
        }
    }

    List<ParquetColumn> columns() {
        return List.copyOf(columns);
    }

    /** How many chunks each row group has: one for each leaf, including those inside lists and maps. */
    int chunks() {
        return chunks;
    }

    /** Without a prefix, the fields are only counted. */
    private void addChildren(ThriftStruct group, @Nullable String prefix, int level, int depth) {
        if (depth > MAX_DEPTH) {
            throw new ParquetException(
                    "The Parquet file nests fields more than " + MAX_DEPTH + " deep", "Flatten it first");
        }
        for (int left = group.int32(CHILDREN, 0); left > 0; left--) {
            add(nextElement(), prefix, level, depth + 1);
        }
    }

    private void add(ThriftStruct element, @Nullable String prefix, int outerLevel, int depth) {
        int repetition = element.int32(REPETITION, REQUIRED);
        int level = repetition == REQUIRED ? outerLevel : outerLevel + 1;
        boolean leaf = element.has(TYPE) && element.int32(CHILDREN, 0) == 0;
        String innerPrefix = null;
        if (prefix != null) {
            String name = prefix + element.string(NAME);
            ColumnType type = repetition == REPEATED
                    ? ColumnType.unreadable(ValueType.LIST)
                    : leaf ? ColumnType.ofLeaf(element) : ColumnType.ofGroup(element);
            if (type == null) {
                innerPrefix = name + ".";
            } else {
                columns.add(new ParquetColumn(name, type, chunks, level));
            }
        }
        if (leaf) {
            chunks++;
        } else {
            addChildren(element, innerPrefix, level, depth);
        }
    }

    private ThriftStruct nextElement() {
        if (next == elements.size()) {
            throw noTree();
        }
        return elements.get(next++);
    }

    private static ParquetException noTree() {
        return ParquetException.damaged("the fields of its schema form no tree");
    }
}
