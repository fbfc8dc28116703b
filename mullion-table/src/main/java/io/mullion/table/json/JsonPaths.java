package io.mullion.table.json;

import io.mullion.table.input.Field;
import io.mullion.table.value.TextNormalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The paths met in JSON objects, as a tree, so that matching a name with a used field costs one look-up. */
final class JsonPaths {
    /** Names may be data, such as ids, so only so many, and only short ones, are remembered. */
    private static final int MOST_PATHS = 10_000;

    private static final int LONGEST_NAME = 200;

    final Path root = new Path("", 0);

    /** The spellings that differ from a used field only in letter case, and have turned out to be other fields. */
    final Set<String> ignored = new TreeSet<>();

    private final List<Field> fields;
    private int size;

    /** A place in an object. */
    static final class Path {
        /** The names that lead here, with dots between them. */
        final String spelling;

        final int depth;

        /** The used field that it spells, in some letter case. */
        @Nullable
        Field field;

        boolean exact;

        /** Whether a used field may lie inside it. */
        boolean leadsOn;

        private final Map<String, Path> children = new HashMap<>();

        private Path(String spelling, int depth) {
            this.spelling = spelling;
            this.depth = depth;
        }
    }

    JsonPaths(List<Field> fields) {
        this.fields = fields;
    }

    Path child(Path parent, String name) {
        Path path = parent.children.get(name);
        if (path == null) {
            path = match(new Path(parent.depth == 0 ? name : parent.spelling + "." + name, parent.depth + 1));
            if (size < MOST_PATHS && name.length() <= LONGEST_NAME) {
                size++;
                parent.children.put(name, path);
            }
        }
        return path;
    }

    void ignore(Path path) {
        path.field = null;
        if (ignored.size() < MOST_PATHS) {
            ignored.add(path.spelling);
        }
    }

    private Path match(Path path) {
        String folded = TextNormalizer.fold(path.spelling);
        for (Field field : fields) {
            if (!path.exact && field.folded.equals(folded) && !ignored.contains(path.spelling)) {
                path.field = field;
                path.exact = field.name.equals(path.spelling);
            }
            path.leadsOn |= field.folded.startsWith(folded + ".");
        }
        return path;
    }
}
