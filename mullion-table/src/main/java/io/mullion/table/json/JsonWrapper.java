package io.mullion.table.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.value.TextNormalizer;
import java.util.LinkedHashSet;
import java.util.Set;

/** Follows the tokens around the rows, to find the array that {@code --json-root} names. Each wrapper must have it. */
final class JsonWrapper {
    private static final int MOST_ARRAYS = 20;

    private final String source;
    private final String root;
    private final Set<String> otherArrays = new LinkedHashSet<>();
    private boolean found;

    JsonWrapper(String source, String root) {
        this.source = source;
        this.root = root;
    }

    /** Takes each token that is outside the rows' array, and says whether it starts that. */
    boolean startsRows(JsonParser parser, long line) {
        JsonStreamContext context = parser.getParsingContext();
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            String path = pathOf(context.getParent());
            if (TextNormalizer.fold(path).equals(TextNormalizer.fold(root))) {
                found = true;
                return true;
            }
            if (!path.isEmpty() && otherArrays.size() < MOST_ARRAYS) {
                otherArrays.add(path);
            }
        } else if (context.inRoot()) {
            if (!found) {
                throw new DataException(source + ", line " + line + ": the JSON that ends here has no array "
                        + Text.quote(root) + ". "
                        + (otherArrays.isEmpty()
                                ? "If it is not a wrapper around rows, leave --json-root out."
                                : "Set --json-root to one of " + Text.list(otherArrays) + "."));
            }
            found = false;
            otherArrays.clear();
        }
        return false;
    }

    /** The names that lead to the present value, with dots between them. */
    private static String pathOf(JsonStreamContext context) {
        var path = new StringBuilder();
        for (JsonStreamContext outer = context; outer != null; outer = outer.getParent()) {
            if (outer.inObject()) {
                path.insert(0, outer.getCurrentName() + (path.isEmpty() ? "" : "."));
            }
        }
        return path.toString();
    }
}
