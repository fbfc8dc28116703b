package io.mullion.table.expr;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A part of an expression whose names have been looked up. Its use has yet to say as which type it is read. */
public final class Term {
    /** Through columns of {@code --let}, an expression can be deeper than it is written. This bounds the stack. */
    private static final int MOST_LEVELS = 500;

    private final DataType type;
    private final FlagLocation location;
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
            FlagLocation location,
            Conventions conventions,
            Function<DataType, Expression> reader,
            @Nullable Expression written,
            boolean usedAsNumber) {
        this.type = type;
        this.location = location;
        this.conventions = conventions;
        this.reader = reader;
        this.written = written;
        this.usedAsNumber = usedAsNumber;
    }

    public DataType type() {
        return type;
    }

    public FlagLocation location() {
        return location;
    }

    public boolean isUsedAsNumber() {
        return usedAsNumber;
    }

    /** Returns the same value, as it is named at another place. */
    public Term at(FlagLocation use) {
        return new Term(type, use, conventions, reader, written, usedAsNumber);
    }

    /** Returns a term with another type and reader, but the same text as written. */
    public Term with(DataType otherType, Function<DataType, Expression> otherReader, boolean isUsedAsNumber) {
        return new Term(otherType, location, conventions, otherReader, written, isUsedAsNumber);
    }

    /** Returns an expression of the wanted type if this term is untyped, and else one of the term's own type. */
    public Expression preferring(DataType wanted) {
        Expression expression = reader.apply(wanted);
        if (expression.depth > MOST_LEVELS) {
            throw location.refuse("an expression may have at most " + MOST_LEVELS
                    + " levels, including those of the --let columns that it uses. Write it more simply.");
        }
        return Constant.fold(expression, location, conventions);
    }

    public Expression as(DataType wanted) {
        return Constant.fold(Conversion.of(preferring(wanted), wanted, location), location, conventions);
    }

    /** Returns an expression of this term's own type, or of text if the term is untyped. */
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

    /** Returns the text that this term has in every row, or null if it varies or is missing. */
    @Nullable
    String textIfConstant() {
        return as(DataType.TEXT) instanceof Constant constant && constant.value instanceof String text ? text : null;
    }

    /** Returns the text that this term has in every row, and refuses any other term. */
    String constantText() {
        String text = textIfConstant();
        if (text != null) {
            return text;
        }
        throw location.refuse("this argument must be the same for all rows. Write it as a text in 'single quotes'.");
    }
}
