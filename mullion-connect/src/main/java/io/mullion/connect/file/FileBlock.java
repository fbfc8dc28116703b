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
     * Returns, in a first block, the file that this one has replaced by rotation, and whose header it may lack. That
     * file's last block comes after this one.
     */
    public OptionalLong previousFileId() {
        return previousId == 0 ? OptionalLong.empty() : OptionalLong.of(previousId);
    }

    /**
     * Tells whether the file counts as whole here, so that its last line may lack its end. More can come only if its writer
     * turns out to go on. A file that was truncated has no such block, since its successor continues it.
     */
    public boolean isEnd() {
        return marks.contains(Mark.END);
    }

    /** Tells whether the source forgets the file with this block. */
    public boolean isLast() {
        return marks.contains(Mark.LAST);
    }
}
