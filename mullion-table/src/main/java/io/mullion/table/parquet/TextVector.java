package io.mullion.table.parquet;

import io.mullion.table.input.TypedColumn;
import io.mullion.table.row.CodedColumn;
import org.jspecify.annotations.Nullable;

/** Text, as codes into a dictionary. */
final class TextVector extends ParquetVector implements TypedColumn.Coded {
    private final ColumnType type;
    private final int[] codes;
    private TextDictionary entries;

    TextVector(ColumnType type, int capacity) {
        this.type = type;
        this.codes = new int[capacity];
        this.entries = new TextDictionary(type, 0);
    }

    @Override
    public int codes() {
        return entries.size();
    }

    @Override
    public boolean copyCodes(CodedColumn<?> to, int rows) {
        if (hasNulls()) {
            return false;
        }
        to.setCodes(codes, rows);
        return true;
    }

    @Override
    public int code(int row) {
        return codes[row];
    }

    /**
     * The entries of this slice's codes. While pages are dictionary-encoded it is the same object for the whole row
     * group, so what is worked out for a code holds until another object comes. A slice of a plain page has its own,
     * with an entry for each value, which must be read before the next slice.
     */
    @Override
    public TextDictionary dictionary() {
        return entries;
    }

    @Override
    String spell(int row) {
        return entries.get(codes[row]);
    }

    @Override
    void startSlice(@Nullable ParquetVector dictionary, int rows) {
        entries = dictionary == null ? new TextDictionary(type, rows) : ((TextVector) dictionary).entries;
    }

    @Override
    void readPlain(ByteCursor in, int from, int to) {
        for (int row = from; row < to; row++) {
            codes[row] = entries.add(in);
        }
    }

    @Override
    void lookUp(ParquetVector dictionary, int[] pageCodes, int from, int to) {
        System.arraycopy(pageCodes, from, codes, from, to - from);
    }
}
