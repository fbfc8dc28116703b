package io.mullion.table.spec;

import java.time.ZoneId;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where results and late rows go, and how results look.
 *
 * @param file a file, standard output or a topic
 * @param formatGiven whether {@code --format} chose the format
 * @param keys how many of the first columns are keys
 * @param hasBounds whether the window's start and end follow the keys
 * @param hasTiming whether the firing's timing comes before the aggregates
 * @param rawText whether CSV keeps text that a spreadsheet would run
 * @param hasWindowTime whether a topic's records carry their window's time
 */
public record OutputSpec(
        String file,
        @Nullable String lateFile,
        OutputFormat format,
        boolean formatGiven,
        List<Column> columns,
        int keys,
        boolean hasBounds,
        boolean hasTiming,
        ZoneId zone,
        boolean rawText,
        boolean hasWindowTime) {

    /** What a column holds, which decides its alignment and its JSON type. */
    public enum Content {
        TEXT,
        NUMBER,
        /** A value from the input, which may be either. */
        VALUE,
        /** The text true or false. */
        CONDITION
    }

    /** What a column is stored as, in a format with types. */
    public enum Type {
        TEXT,
        TIME,
        COUNT,
        /** A number that keeps all its digits. */
        EXACT,
        /** A number whose last digit is already rounded. */
        ROUNDED
    }

    /** One column of the results. */
    public record Column(String name, Content content, Type type) {
        private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]+)?");

        public Column(String name, Content content) {
            this(name, content, Type.TEXT);
        }

        /** Whether this cell of the column is a number. A value such as {@code 007} is text. */
        public boolean holdsNumber(String cell) {
            return content == Content.NUMBER
                    || (content == Content.VALUE && JSON_NUMBER.matcher(cell).matches());
        }
    }
}
