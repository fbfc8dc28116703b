package io.mullion.table.parquet;

/** Truth values. */
final class BooleanVector extends ParquetVector {
    /** Booleans are stored as bits, which are read as the codes of this dictionary. */
    static final BooleanVector FALSE_AND_TRUE = new BooleanVector(new boolean[] {false, true});

    private final boolean[] values;

    BooleanVector(int capacity) {
        this(new boolean[capacity]);
    }

    private BooleanVector(boolean[] values) {
        this.values = values;
    }

    @Override
    String spell(int row) {
        return String.valueOf(values[row]);
    }

    /** Only a dictionary page would lead here. */
    @Override
    void readPlain(ByteCursor in, int from, int to) {
        throw Encodings.unknown(Encodings.PLAIN_DICTIONARY);
    }

    @Override
    void lookUp(ParquetVector dictionary, int[] codes, int from, int to) {
        boolean[] entries = ((BooleanVector) dictionary).values;
        for (int row = from; row < to; row++) {
            values[row] = entries[codes[row]];
        }
    }
}
