package io.mullion.connect.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Looks into a file for one scan, and holds nothing open. */
final class FileProbe {
    /** How a file's text stands to a fingerprint. */
    enum Match {
        DIFFERENT,
        SAME,
        LONGER
    }

    private interface Look<V> {
        V into(FileChannel file) throws IOException;
    }

    private final @Nullable ListedFile listed;
    private final @Nullable FileChannel open;
    private byte @Nullable [] head;
    private boolean compressed;

    /** Takes at least one of the two. */
    FileProbe(@Nullable ListedFile listed, @Nullable FileChannel open) {
        this.listed = listed;
        this.open = open;
    }

    private <V> V look(Look<V> look) throws IOException {
        if (open != null) {
            return look.into(open);
        }
        try (FileChannel file = Objects.requireNonNull(listed).open()) {
            return look.into(file);
        }
    }

    /** Returns the fingerprint of the bytes on the disk, as far as the listing has seen them. */
    FileFingerprint fingerprint() throws IOException {
        return look(file -> FileFingerprint.Builder.of(
                        file, listed == null ? file.size() : Math.min(listed.size(), file.size()))
                .build());
    }

    boolean startsWithBytes(FileFingerprint bytes) throws IOException {
        return look(bytes::isStartOf);
    }

    /** Returns the first kilobyte of its text. */
    byte[] head() throws IOException {
        if (head == null) {
            head = look(file -> {
                try (InputStream text = Decompressor.textOf(new ChannelInput(file, 0))) {
                    compressed = Decompressor.decompresses(text);
                    byte[] start = FileFingerprint.Builder.of(text, FileFingerprint.EDGE_BYTES)
                            .head();
                    return Decompressor.mayBeSignature(start) ? new byte[0] : start;
                }
            });
        }
        return head;
    }

    boolean isCompressed() throws IOException {
        head();
        return compressed;
    }

    /** Compares the text. A compressed one is decompressed only if its start fits. */
    Match compare(FileFingerprint text) throws IOException {
        if (!text.fitsHead(head())) {
            return Match.DIFFERENT;
        }
        return look(file -> {
            if (!compressed) {
                return match(text.isStartOf(file), file.size() > text.length());
            }
            try (InputStream in = Decompressor.textOf(new ChannelInput(file, 0))) {
                boolean starts =
                        FileFingerprint.Builder.of(in, text.length()).build().equals(text);
                return match(starts, FileFingerprint.Builder.of(in, 1).head().length > 0);
            }
        });
    }

    private static Match match(boolean starts, boolean more) {
        if (!starts) {
            return Match.DIFFERENT;
        }
        return more ? Match.LONGER : Match.SAME;
    }

    /** Tells whether the first kilobyte of its text is also the start of another's. */
    boolean startsLike(FileProbe other) throws IOException {
        int count = head().length;
        return count <= other.head().length && Arrays.equals(head(), 0, count, other.head(), 0, count);
    }

    /** Tells whether all its text is the start of another's. */
    boolean isStartOf(FileProbe other) throws IOException {
        if (!startsLike(other)) {
            return false;
        }
        FileFingerprint whole = look(file -> {
            if (!compressed) {
                return FileFingerprint.Builder.of(file, file.size()).build();
            }
            try (InputStream in = Decompressor.textOf(new ChannelInput(file, 0))) {
                return FileFingerprint.Builder.of(in, Long.MAX_VALUE).build();
            }
        });
        return other.compare(whole) != Match.DIFFERENT;
    }
}
