package io.mullion.table.input;

import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A format whose rows are text. */
public interface TextFormat {
    /** Tells whether it is the one that the flags name. */
    boolean reads(Dialect.Format format);

    /** Tells whether an input is in this format, where no flag says. It may look ahead, but takes nothing. */
    boolean recognises(InputText source) throws IOException;

    /** Returns a parser for an input from its start, or null if there is not even a header. */
    @Nullable
    RowParser start(InputText source, RowBuilder builder, FieldNames names, InputSpec spec) throws IOException;

    /** Tells whether one of its parsers made a bookmark. */
    boolean made(Bookmark bookmark);

    /** Returns a parser for the {@link #opening}, and then for what the bookmark left unparsed. */
    RowParser resume(
            String source, RewindableReader text, Bookmark from, RowBuilder builder, FieldNames names, InputSpec spec)
            throws IOException;

    /** Returns a parser for the records of a topic, if they can be in this format. */
    default Optional<RecordParser> records(RowBuilder builder, FieldNames names, InputSpec spec) {
        return Optional.empty();
    }

    /** Returns the text that brings a new parser to where a bookmark was made. */
    default String opening(Bookmark from) {
        return "";
    }

    /** Tells whether the first line of a rotated file's successor shows that nothing in the bookmark holds for it. */
    default boolean startsAfresh(Bookmark previous, String firstLine, List<Field> fields, Dialect dialect) {
        return false;
    }

    /** Returns a sentence on a bookmark in the middle of a row, if that may be a mistake in the input. */
    default Optional<String> warnOfOpenRow(Bookmark bookmark) {
        return Optional.empty();
    }
}
