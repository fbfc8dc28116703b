package io.mullion.table.csv;

import io.mullion.table.input.ColumnNames;
import io.mullion.table.input.Field;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A CSV record, seen as the names of columns.
 *
 * @param names without the spaces around them; the last may be empty
 * @param line where it starts; 0 if {@code --columns} gave the names
 * @param text as it came, or else the first row
 */
record Header(List<String> names, char delimiter, long line, String text) {

    boolean isInInput() {
        return line > 0;
    }

    /** Counts the columns up to the last that has a name. */
    int width() {
        int width = names.size();
        while (width > 0 && names.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    /** Counts the fields that it names, in any letter case. */
    int matches(List<Field> fields) {
        int count = 0;
        for (Field field : fields) {
            count += indexesOf(field).isEmpty() ? 0 : 1;
        }
        return count;
    }

    List<Integer> indexesOf(Field field) {
        return new ColumnNames(names).indexesOf(field);
    }

    /** Returns each column's field, or null for an unused column. Every field must be in the header. */
    @Nullable
    Field[] bind(List<Field> fields, String source) {
        return Arrays.copyOf(new ColumnNames(names).bind(fields, source, source + ", line " + line), width());
    }

    /** Whether spaces stand beside its delimiters, and so may stand beside quotes in the rows. */
    boolean isPadded(char quote) {
        return text.contains(delimiter + " ") || text.contains(" " + delimiter) || text.contains(quote + " ");
    }

    /** Whether a cell starts with a digit, as in most rows and in few headers. */
    boolean holdsNumber() {
        for (String name : names) {
            if (!name.isEmpty() && Character.isDigit(name.charAt(0))) {
                return true;
            }
        }
        return false;
    }
}
