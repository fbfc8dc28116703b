package io.mullion.connect.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A file that the source knows, wherever its text now lies, and how much of it has been given.
 *
 * <p>Invariant: nothing beyond what the last scan saw is read, and lines count as given only if the file still starts with
 * what that scan saw. So a file that is truncated under a read gives no wrong line.
 */
final class TrackedFile implements Closeable {
    /** What the source does with a file. The names are stored. */
    enum Role {
        READ,
        /** It repeats the start of another file, whose place it takes if that is truncated or deleted. */
        COPY,
        /** It has a rotated name, but is from before the job's start or was never an input. */
        SKIPPED
    }

    /** What is known of a file. The names are stored. */
    enum Flag {
        /** It has the name of its series. */
        CURRENT,
        /** Its first block has been given. */
        BEGUN,
        /** All that was seen has been given. */
        DRAINED,
        /** It counts as whole. */
        ENDED,
        /** Its last line has been given without a line end. */
        SPLIT,
        /** It was truncated, so its unfinished line goes on in its successor. */
        TRUNCATED,
        /** Its text is nowhere any more. */
        GONE
    }

    final long id;
    final Role role;
    final Set<Flag> flags = EnumSet.noneOf(Flag.class);
    String name;

    /** The file of which this is a copy, or 0. */
    long originalId;

    /** Null once it has no name. */
    @Nullable
    Path path;

    String key = "";
    long modified;

    /** Of its bytes as they lie on the disk, at the last scan. */
    FileFingerprint seen = FileFingerprint.EMPTY;

    /** Of the text that has been given. */
    FileFingerprint given = FileFingerprint.EMPTY;

    /** Null until its start or its predecessor has shown the byte order. */
    @Nullable
    Charset charset;

    /** An unfinished line from before a truncation, which the rest of the text continues. */
    byte[] carried = {};

    /** Null until a scan has checked it. */
    @Nullable
    ListedFile listed;

    /** When it was last seen to grow, and first seen with bytes, by {@link System#nanoTime}. */
    long grewAt = System.nanoTime();

    long filledAt = grewAt;

    /** Whether it counts among the files that scans keep open. */
    boolean keptOpen;

    /** Whether this run has said that a line of it waits for its end. */
    boolean waitReported;

    /** Whether all seen bytes have been read. An unfinished line at their end may not have been given yet. */
    private boolean examined;

    private @Nullable FileChannel channel;
    private @Nullable FileLines lines;

    TrackedFile(long id, Role role, String name) {
        this.id = id;
        this.role = role;
        this.name = name;
    }

    boolean is(Flag flag) {
        return flags.contains(flag);
    }

    void set(Flag flag, boolean value) {
        if (value) {
            flags.add(flag);
        } else {
            flags.remove(flag);
        }
    }

    boolean hasUnread() {
        return role == Role.READ && !is(Flag.GONE) && !is(Flag.DRAINED) && !examined;
    }

    boolean hasUnfinishedLine() {
        return carried.length > 0 || (examined && !is(Flag.DRAINED));
    }

    /** Notes where a scan has found the file, if anywhere, and what it holds. */
    void see(@Nullable ListedFile where, FileFingerprint now) {
        if (!now.equals(seen)) {
            grewAt = System.nanoTime();
            filledAt = seen.length() == 0 ? grewAt : filledAt;
            examined = false;
            flags.remove(Flag.DRAINED);
        }
        seen = now;
        set(Flag.DRAINED, is(Flag.DRAINED) || now.length() == 0);
        listed = where;
        path = where == null ? null : where.path();
        if (where != null) {
            key = where.key();
            modified = where.modified();
        }
    }

    /** Goes on in another file with the same text, or with more. */
    void moveTo(ListedFile where, FileFingerprint now, boolean drained) throws IOException {
        close();
        see(where, now);
        examined = false;
        set(Flag.DRAINED, drained);
    }

    /** Gives the file up, and tells whether anything that was seen in it has not been read. */
    boolean abandon() throws IOException {
        boolean inMemory = lines != null && examined;
        if (lines != null && examined) {
            carried = lines.rest();
        }
        boolean loses = role == Role.READ && !is(Flag.DRAINED) && !inMemory;
        close();
        flags.addAll(Set.of(Flag.GONE, Flag.DRAINED));
        flags.remove(Flag.CURRENT);
        path = null;
        listed = null;
        return loses;
    }

    /** Takes over the unfinished line of the file before it. */
    void continueLine(byte[] start) throws IOException {
        closeLines();
        carried = start;
        examined = false;
        set(Flag.DRAINED, is(Flag.GONE));
    }

    @Nullable
    FileChannel channel() {
        return channel;
    }

    /** Keeps the file readable even if it is deleted. */
    FileChannel open() throws IOException {
        if (channel == null) {
            if (listed == null) {
                throw new ListedFile.ChangedException(name);
            }
            channel = listed.open();
        }
        return channel;
    }

    /**
     * Returns the next whole lines, if there are any.
     *
     * @param whole whether an unfinished line at the end is among them
     * @throws ListedFile.ChangedException if a scan must first find out what has become of the file
     */
    ByteBuffer read(Charset usual, boolean whole) throws IOException {
        if (is(Flag.GONE)) {
            ByteBuffer rest = ByteBuffer.wrap(carried);
            carried = new byte[0];
            return rest;
        }
        FileChannel file = open();
        if (lines == null) {
            lines = new FileLines(file, this, Objects.requireNonNullElse(charset, usual));
        }
        ByteBuffer block;
        try {
            block = lines.next(seen.length(), whole);
        } catch (ZipException e) {
            requireIntact(file);
            throw Decompressor.damaged(name, e);
        }
        requireIntact(file);
        given = lines.given();
        carried = lines.carried();
        charset = block.hasRemaining() ? lines.charset() : charset;
        examined = lines.isAtEnd();
        set(Flag.DRAINED, examined && !lines.hasRest());
        if (seen.length() < Decompressor.SIGNATURE_BYTES && !lines.isCutShort()) {
            // That is too little to tell compressed data from text.
            closeLines();
        }
        return block;
    }

    private void requireIntact(FileChannel file) throws IOException {
        if (!seen.isStartOf(file)) {
            closeLines();
            listed = null;
            throw new ListedFile.ChangedException(name);
        }
    }

    /** Tells whether the last read ended in the midst of compressed data. */
    boolean isCutShort() {
        return lines != null && lines.isCutShort();
    }

    private void closeLines() throws IOException {
        FileLines open = lines;
        lines = null;
        if (open != null) {
            open.close();
        }
    }

    @Override
    public void close() throws IOException {
        FileChannel open = channel;
        channel = null;
        keptOpen = false;
        try (open) {
            closeLines();
        }
    }
}
