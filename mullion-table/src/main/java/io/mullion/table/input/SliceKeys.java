package io.mullion.table.input;

import io.mullion.table.row.CodedColumn;
import io.mullion.table.row.Key;
import io.mullion.table.value.Spaces;
import io.mullion.table.value.TextNormalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes the keys of a slice's rows. Where one column with a dictionary is the key, that is done once for each entry.
 */
final class SliceKeys {
    private static final int MOST_RECENT = 1 << 14;
    private static final int LONGEST_RECENT = 128;

    private final TypedSlice slice;
    /** The index of the field of each part. */
    private final int[] parts;

    private final UnaryOperator<Key> sharedKeys;
    /** By their cells as they came. */
    private final Map<Key, Key> recent = new HashMap<>();

    private @Nullable Object dictionary;
    /** By code, as far as they have been needed. The last is that of null. */
    private Key[] byCode = {};

    /** How many codes have no key yet. */
    private int unknown;

    private long bytes;

    SliceKeys(TypedSlice slice, int count, UnaryOperator<Key> sharedKeys) {
        this.slice = slice;
        this.sharedKeys = sharedKeys;
        this.parts = new int[count];
        for (Field field : slice.fields) {
            if (field.key >= 0) {
                parts[field.key] = field.index;
            }
        }
    }

    /** Returns about how much of the heap the new keys take. */
    long convert(int[] rows, int count, boolean isWhole, CodedColumn<Key> to) {
        bytes = 0;
        if (parts.length == 0) {
            // All codes are 0.
            to.setDictionary(new Key[] {Key.NONE});
        } else if (parts.length == 1 && slice.columns[parts[0]] instanceof TypedColumn.Coded coded) {
            copyCodes(coded, rows, count, isWhole, to);
        } else {
            for (int at = 0; at < count; at++) {
                to.set(at, keyOf(rows[at]));
            }
        }
        return bytes;
    }

    private void copyCodes(TypedColumn.Coded column, int[] rows, int count, boolean isWhole, CodedColumn<Key> to) {
        if (!column.dictionary().equals(dictionary)) {
            dictionary = column.dictionary();
            byCode = new Key[column.codes() + 1];
            unknown = column.codes();
        }
        Key[] keys = byCode;
        to.setDictionary(keys);
        if (unknown == 0 && isWhole && column.copyCodes(to, count)) {
            return;
        }
        for (int at = 0; at < count; at++) {
            int row = rows[at];
            int code = column.isNull(row) ? keys.length - 1 : column.code(row);
            if (keys[code] == null) {
                keys[code] = keyOf(row);
                unknown -= column.isNull(row) ? 0 : 1;
            }
            to.setCode(at, code);
        }
    }

    private Key keyOf(int row) {
        var cells = new String[parts.length];
        for (int part = 0; part < cells.length; part++) {
            cells[part] = Objects.requireNonNullElse(slice.text(parts[part], row), "");
        }
        var spelling = new Key(cells);
        Key key = recent.get(spelling);
        return key != null ? key : create(spelling);
    }

    private Key create(Key spelling) {
        var plain = new String[parts.length];
        long length = 0;
        for (int part = 0; part < plain.length; part++) {
            plain[part] = TextNormalizer.compose(Spaces.trim(spelling.part(part)));
            length += spelling.part(part).length();
        }
        bytes += length + (plain.length + 1L) * SliceConverter.STRING_BYTES;
        Key key = sharedKeys.apply(new Key(plain));
        if (recent.size() == MOST_RECENT) {
            recent.clear();
        }
        if (length <= LONGEST_RECENT) {
            recent.put(spelling, key);
        }
        return key;
    }
}
