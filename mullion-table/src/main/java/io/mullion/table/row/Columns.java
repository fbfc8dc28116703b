package io.mullion.table.row;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The input columns that a run uses, by role. A column may have several roles, and its place in a list is its
 * index in a {@link Row}.
 *
 * @param times those that spell the time, when joined with spaces
 * @param doubles those of the numbers that must fit a double, each with a flag that needs it to
 */
public record Columns(
        List<String> times, List<String> keys, List<String> numbers, List<String> texts, Map<String, String> doubles) {

    /** Stands among the numbers and the texts for each that an expression gives. No argument can hold it. */
    public static final String COMPUTED = "\0";

    /** The name of the time, which is that of its columns, joined. Null if there is none. */
    public @Nullable String time() {
        return times.isEmpty() ? null : String.join(" ", times);
    }
}
