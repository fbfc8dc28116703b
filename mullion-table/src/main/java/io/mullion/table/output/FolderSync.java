package io.mullion.table.output;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;

/** Makes the name of a new file survive a power cut, before anything relies on that file. */
final class FolderSync {
    /** The texts of EINVAL and ENOTSUP. The JDK does not pass on the numbers. */
    private static final List<String> UNSUPPORTED = List.of("Invalid argument", "Operation not supported");

    private FolderSync() {}

    /** Syncs the folder that really holds a file, behind any links. */
    static void syncNameOf(Path file) throws IOException {
        sync(Objects.requireNonNull(file.toRealPath().getParent()));
    }

    /** Returns when the names in a folder are on the disk, or at once if the folder cannot be synced. */
    private static void sync(Path folder) throws IOException {
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
                channel.force(true);
            } catch (AccessDeniedException writeOnly) {
                // A folder may take files from a user who may not open it.
            } catch (IOException e) {
                if (UNSUPPORTED.stream().noneMatch(String.valueOf(e.getMessage())::startsWith)) {
                    throw e;
                }
            }
        }
    }
}
