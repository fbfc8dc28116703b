package io.mullion.table.expr;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A part of an expression whose names have been looked up. Its use has yet to say as which type it is read. */
public final class Term {
    /** Through columns of {@code --let}, an expression can be deeper than it is written. This bounds the stack. */
    private static final int MOST_LEVELS = 500;

    private final DataType type;
    private final Place place;
    private final Conventions conventions;
    private final Function<DataType, Expression> reader;
    private final @Nullable Expression written;
    private final boolean usedAsNumber;

    /**
     * @param reader gives an expression of the type that it is asked for, or else of its own
     * @param written for a column, its text also where that marks a missing value
     * @param usedAsNumber whether it is a column that some flag takes for a number
     */
    public Term(
            DataType type,
            Place place,
            Conventions conventions,
            Function<DataType, Expression> reader,
            @Nullable Expression written,
            boolean usedAsNumber) {
        this.type = type;
        this.place = place;
        this.conventions = conventions;
        this.reader = reader;
        this.written = written;
        this.usedAsNumber = usedAsNumber;
    }

    public DataType type() {
        return type;
    }

    public Place place() {
        return place;
    }

    public boolean isUsedAsNumber() {
        return usedAsNumber;
    }

    /** Returns the same value, as it is named at another place. */
    public Term at(Place use) {
        return new Term(type, use, conventions, reader, written, usedAsNumber);
    }

    /** Returns one that has the same text. */
    public Term with(DataType otherType, Function<DataType, Expression> otherReader, boolean isUsedAsNumber) {
        return new Term(otherType, place, conventions, otherReader, written, isUsedAsNumber);
    }

    /** Returns it as the given type if it is open to that, and else as its own. */
    public Expression near(DataType wanted) {
        Expression expression = reader.apply(wanted);
        if (expression.depth > MOST_LEVELS) {
            throw place.refuse("with the columns that it uses, an expression may have " + MOST_LEVELS
                    + " levels. Write it more simply.");
        }
        return Constant.fold(expression, place, conventions);
    }

    public Expression as(DataType wanted) {
        return Constant.fold(Conversion.of(near(wanted), wanted, place), place, conventions);
    }

    /** Returns it as its own type, or as text if it has none. */
    public Expression asItIs() {
        return as(type.isOpen() ? DataType.TEXT : type);
    }

    /** Returns its text. That of a column may be a mark such as NA. */
    public Expression asWritten() {
        return written != null ? written : as(DataType.TEXT);
    }

    /** Whether it is a text such as 'NA', which no column would equal if it were read as usual. */
    boolean namesMark() {
        return type == DataType.TEXT
                && asItIs() instanceof Constant constant
                && constant.value instanceof String text
                && !text.isEmpty()
                && conventions.missingNumbers().matches(text);
    }

    String constantText() {
        if (as(DataType.TEXT) instanceof Constant constant && constant.value instanceof String text) {
            return text;
        }
        throw place.refuse("this must be the same for all rows. Write it as 'text'.");
    }
}
