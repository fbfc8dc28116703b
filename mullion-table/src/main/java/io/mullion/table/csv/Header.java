package io.mullion.table.csv;

import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.input.Field;
import io.mullion.table.input.Names;
import java.util.ArrayList;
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
            count += placesOf(field).isEmpty() ? 0 : 1;
        }
        return count;
    }

    /** Those with the field's very name, or else those with it in another letter case. */
    List<Integer> placesOf(Field field) {
        List<Integer> exact = new ArrayList<>();
        List<Integer> alike = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            if (Names.fold(names.get(i)).equals(field.folded)) {
                (Names.compose(names.get(i)).equals(Names.compose(field.name)) ? exact : alike).add(i);
            }
        }
        return exact.isEmpty() ? alike : exact;
    }

    /** For each column, its field or null. It must name them all. */
    @Nullable
    Field[] bind(List<Field> fields, String source) {
        @Nullable Field[] bound = new Field[width()];
        for (Field field : fields) {
            List<Integer> places = placesOf(field);
            String name = names.get(places.get(0));
            if (places.size() > 1) {
                String other = names.get(places.get(1));
                throw new DataException(source + ", line " + line + ": two columns are named " + Text.quote(name)
                        + (other.equals(name)
                                ? ". Rename one."
                                : " and " + Text.quote(other) + ". Give the one you mean in its own letter case."));
            }
            if (name.isEmpty()) {
                throw new UsageException("A column needs a name to be used. Give it one in " + source + ".");
            }
            Field twin = bound[places.get(0)];
            if (twin != null) {
                throw new UsageException(Text.quote(twin.name) + " and " + Text.quote(field.name)
                        + " are one column of " + source + ". Spell it " + Text.quote(name) + " in all flags.");
            }
            bound[places.get(0)] = field;
        }
        return bound;
    }

    /** Whether spaces stand beside its delimiters, and so may stand beside quotes in the rows. */
    boolean isPadded(char quote) {
        return text.contains(delimiter + " ") || text.contains(" " + delimiter) || text.contains(quote + " ");
    }

    /** Tells most rows from headers. */
    boolean holdsNumber() {
        for (String name : names) {
            if (!name.isEmpty() && Character.isDigit(name.charAt(0))) {
                return true;
            }
        }
        return false;
    }
}
