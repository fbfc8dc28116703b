package io.mullion.table.input;

import java.io.IOException;
import java.util.List;

/**
 * An open file whose columns have types, and whose rows lie in groups that several threads can decode at once. Whatever
 * is wrong with its content is an {@link UnreadableFileException}.
 */
public interface TypedFile {
    List<String> names();

    int rowGroups();

    long rows();

    /** At most how much of the heap a reader of these columns needs for a row group. */
    long readerBytes(int rowGroup, List<Integer> columns);

    /** Returns a reader for one thread at a time. The columns are places in {@link #names}. */
    SliceReader sliceReader(List<Integer> columns);

    /** Decodes a row group in slices of some thousands of rows. */
    interface SliceReader {
        /** Moves to the start of a row group, counted from 0. */
        void open(int rowGroup);

        /** Decodes the next slice, and returns its number of rows, or 0 at the end of the row group. */
        int next() throws IOException;

        /** One of the chosen columns. It is the same object for every slice. */
        TypedColumn vector(int index);
    }
}
