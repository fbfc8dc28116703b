package io.mullion.table.parquet;

import io.mullion.table.input.UnreadableFileException;

/** A Parquet file is damaged, or uses what cannot be read. */
final class ParquetException extends UnreadableFileException {
    private final String problem;
    private final String cure;

    ParquetException(String problem, String cure) {
        super(problem + ". " + cure + ".");
        this.problem = problem;
        this.cure = cure;
    }

    static ParquetException damaged(String finding) {
        return new ParquetException("The Parquet file is damaged: " + finding, "Copy or write it again");
    }

    static ParquetException encrypted(String what) {
        return new ParquetException(what + " is encrypted", "Write a copy without encryption, and read that");
    }

    /** Returns this failure with the place where it was found. */
    ParquetException in(String place) {
        var placed = new ParquetException(problem + " (" + place + ")", cure);
        placed.initCause(this);
        return placed;
    }
}
