package io.mullion.table.parquet;

import io.mullion.table.error.BadValueException;
import org.jspecify.annotations.Nullable;

/** The entries of a {@link TextVector}, which need not differ. Each stays in its page's bytes until it is asked for. */
final class TextDictionary {
    private final ColumnType type;
    private final int[] starts;
    private final int[] lengths;
    private final @Nullable String[] texts;
    private byte[] page = {};
    private int size;

    TextDictionary(ColumnType type, int capacity) {
        this.type = type;
        this.starts = new int[capacity];
        this.lengths = new int[capacity];
        this.texts = new String[capacity];
    }

    /** Takes the next plain value, and returns its code. All must come from one page. */
    int add(ByteCursor in) {
        page = in.bytes;
        lengths[size] = type.nextLength(in);
        starts[size] = in.take(lengths[size]);
        return size++;
    }

    int size() {
        return size;
    }

    /** An entry as text. A string that is not UTF-8 is a {@link BadValueException}. */
    String get(int code) {
        String text = texts[code];
        if (text == null) {
            text = CellText.of(type, page, starts[code], lengths[code]);
            texts[code] = text;
        }
        return text;
    }
}
