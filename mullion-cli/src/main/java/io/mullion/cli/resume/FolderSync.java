package io.mullion.cli.resume;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Makes the name of a new file survive a power cut, before a checkpoint counts that file. */
public final class FolderSync {
    /** The texts of EINVAL and ENOTSUP. The JDK does not pass on the numbers. */
    private static final List<String> UNSUPPORTED = List.of("Invalid argument", "Operation not supported");

    private FolderSync() {}

    /** Returns when the names in a folder are on the disk, or at once if its file system cannot sync a folder. */
    public static void sync(Path folder) throws IOException {
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
                channel.force(true);
            } catch (IOException e) {
                if (UNSUPPORTED.stream().noneMatch(String.valueOf(e.getMessage())::startsWith)) {
                    throw e;
                }
            }
        }
    }
}
