package io.mullion.table.input;

import io.mullion.table.error.BadValueException;
import io.mullion.table.row.CodedColumn;
import io.mullion.table.row.ColumnBatch;
import io.mullion.table.row.DecimalColumn;
import org.jspecify.annotations.Nullable;

/**
 * One column of a slice of a {@link TypedFile}. A cell means what its {@link #text} would mean in JSON. All other
 * methods are shortcuts to the same, and none of them is called for a null. Those for a whole slice return false if it
 * has a null or an unusual value. They spare a short run the time until loops over rows are compiled.
 */
public interface TypedColumn {
    boolean isNull(int row);

    /** Returns null for a null, and throws {@link BadValueException} if the cell is no text. */
    @Nullable
    String text(int row);

    /** Whether its cells are numbers, which have no locale. */
    default boolean holdsNumbers() {
        return false;
    }

    /** Stores a number with the digits and the scale of its text, or returns false if only that tells. */
    default boolean copyNumber(int row, DecimalColumn to, int at) {
        return false;
    }

    /** Stores the numbers of the whole slice. */
    default boolean copyNumbers(DecimalColumn to, int rows) {
        return false;
    }

    /** Returns the cell if its text is at most 18 digits and nothing else, or a negative number. */
    default long wholeNumber(int row) {
        return -1;
    }

    /** Timestamps or dates, whose text is ISO 8601. */
    interface Times extends TypedColumn {
        /** Since 1970, rounded down. Without a zone, they count as if the local clock showed UTC. */
        long millis(int row);

        /** The nanoseconds within the millisecond. */
        int nanos(int row);

        /** Stores the milliseconds of the whole slice, if they are all there is, and lie in the years 1 to 9999. */
        boolean copyTimes(ColumnBatch to, int rows);

        boolean hasZone();

        /** False for dates. */
        boolean hasClock();

        /** The text, with an offset if it has a zone. */
        @Nullable
        String timeText(int row);
    }

    /** Texts, as codes that count from 0. */
    interface Coded extends TypedColumn {
        int code(int row);

        /** Stores the codes of the whole slice. */
        boolean copyCodes(CodedColumn<?> to, int rows);

        /** How many codes there are. */
        int codes();

        /** Codes keep their meaning for as long as this is the same object. */
        Object dictionary();
    }
}
