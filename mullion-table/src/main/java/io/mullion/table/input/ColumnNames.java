package io.mullion.table.input;

import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.value.TextNormalizer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of an input's columns, among which the used fields are found. */
public record ColumnNames(List<String> names) {
    /**
     * Returns the indexes of the columns with exactly the field's name, or else of those that differ only in letter
     * case.
     */
    public List<Integer> indexesOf(Field field) {
        List<Integer> exact = new ArrayList<>();
        List<Integer> alike = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            if (TextNormalizer.fold(names.get(i)).equals(field.folded)) {
                (TextNormalizer.compose(names.get(i)).equals(TextNormalizer.compose(field.name)) ? exact : alike)
                        .add(i);
            }
        }
        return exact.isEmpty() ? alike : exact;
    }

    /** Returns each column's field, or null for an unused column. Every field must be among the columns. */
    public @Nullable Field[] bind(List<Field> fields, String source, String place) {
        @Nullable Field[] bound = new Field[names.size()];
        for (Field field : fields) {
            List<Integer> places = indexesOf(field);
            String name = names.get(places.get(0));
            if (places.size() > 1) {
                String other = names.get(places.get(1));
                throw new DataException(place + ": two columns are named " + Text.quote(name)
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
}
