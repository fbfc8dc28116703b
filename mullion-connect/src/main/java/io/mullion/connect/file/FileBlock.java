package io.mullion.connect.file;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Whole lines of one file, as bytes: about a megabyte, or what there is. The blocks of a file come in order, and those
 * of other files may come between them.
 *
 * <p>A parser keeps what it knows of a file under {@link #fileId}, from the {@linkplain #isFirst first} block to the
 * {@linkplain #isLast last}.
 */
public final class FileBlock {
    /** Where a block stands in its file. */
    enum Mark {
        FIRST,
        END,
        LAST
    }

    private final long fileId;
    private final String fileName;
    private final long previousId;
    private final ByteBuffer bytes;
    private final Charset charset;
    private final Set<Mark> marks;

    FileBlock(long fileId, String fileName, long previousId, ByteBuffer bytes, Charset charset, Set<Mark> marks) {
        this.fileId = fileId;
        this.fileName = fileName;
        this.previousId = previousId;
        this.bytes = bytes;
        this.charset = charset;
        this.marks = marks;
    }

    /** Returns a number that stays with the file through renaming and restarts, and is never another's. */
    public long fileId() {
        return fileId;
    }

    /** Returns the file's name for messages. One that was rotated out of the input keeps the name that it had there. */
    public String fileName() {
        return fileName;
    }

    /**
     * Returns the lines with their line ends and any byte-order mark, in a buffer that has an array, and never changes. It is
     * empty if the block only marks an end.
     */
    public ByteBuffer bytes() {
        return bytes.duplicate();
    }

    /** Returns the encoding, with the byte order that the file's start has shown. */
    public Charset charset() {
        return charset;
    }

    /** Tells whether this is the start of the file. */
    public boolean isFirst() {
        return marks.contains(Mark.FIRST);
    }

    /**
     * In a file's first block, returns the id of the file that this file has replaced by rotation. This file may lack a
     * header, so a parser may need that of the previous file. The previous file's {@linkplain #isLast last} block comes
     * after this block.
     */
    public OptionalLong previousFileId() {
        return previousId == 0 ? OptionalLong.empty() : OptionalLong.of(previousId);
    }

    /**
     * Tells whether this block ends the text of the file, so that its last line may lack a line end. Further lines come
     * only if the writer unexpectedly goes on. A file that was truncated has no such block, since its successor
     * continues it.
     */
    public boolean isEndOfFile() {
        return marks.contains(Mark.END);
    }

    /**
     * Tells whether no further block of this file can come, so that a parser can drop what it knows of the file. This
     * may be long after the {@linkplain #isEndOfFile end of the file}, when the file has left its folder.
     */
    public boolean isLast() {
        return marks.contains(Mark.LAST);
    }
}
