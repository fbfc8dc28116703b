package io.mullion.checkpoint.internal.folder;

import io.mullion.internal.checkpoint.Attachment;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A file that a host has given to a checkpoint. It is held open until it has been copied, so the job need not wait for
 * that, and the host may delete the file meanwhile.
 */
final class OfferedFile implements Attachment, Closeable {
    private final InputStream bytes;

    /** A copy of the same bytes that the folder has, or once had. */
    private @Nullable AttachedFile copy;

    OfferedFile(Path file, @Nullable Attachment earlier) throws IOException {
        copy = earlier instanceof OfferedFile offered ? offered.copy : (AttachedFile) earlier;
        bytes = Files.newInputStream(file);
    }

    /** Returns its copy, which is made unless the folder holds one. */
    AttachedFile store(Attachments attachments, Set<AttachedFile> held, long checkpoint, int index) throws IOException {
        try (bytes) {
            if (copy == null || !held.contains(copy)) {
                copy = attachments.add(bytes, checkpoint, index);
            }
            return copy;
        }
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
