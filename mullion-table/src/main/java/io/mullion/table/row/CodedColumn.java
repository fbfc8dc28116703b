package io.mullion.table.row;

import org.jspecify.annotations.Nullable;

/**
 * Texts or keys, each as its code in a dictionary.
 *
 * @param <V> the type of the values
 */
public final class CodedColumn<V> {
    /** The code of a missing value. */
    public static final int MISSING = -1;

    private static final Object[] NONE = {};

    private final int[] codes;
    private Object[] dictionary = NONE;

    CodedColumn(int capacity) {
        this.codes = new int[capacity];
    }

    public void setCode(int row, int code) {
        codes[row] = code;
    }

    /** Sets those of the first rows. */
    public void setCodes(int[] all, int count) {
        System.arraycopy(all, 0, codes, 0, count);
    }

    /**
     * Says what the codes stand for. The array may serve many batches, so the entries that this one uses never change.
     */
    public void setDictionary(V[] values) {
        dictionary = values;
    }

    /** For a column without a shared dictionary: makes the row its value's code. */
    public void set(int row, V value) {
        if (dictionary.length == 0) {
            dictionary = new Object[codes.length];
        }
        dictionary[row] = value;
        codes[row] = row;
    }

    @SuppressWarnings("unchecked") // Only values of that type are stored.
    public V get(int row) {
        return (V) dictionary[codes[row]];
    }

    public boolean isMissing(int row) {
        return codes[row] == MISSING;
    }

    public @Nullable V getOrNull(int row) {
        return codes[row] == MISSING ? null : get(row);
    }
}
