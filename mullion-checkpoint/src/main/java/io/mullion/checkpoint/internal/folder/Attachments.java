package io.mullion.checkpoint.internal.folder;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** The files that a folder's checkpoints share. Each is named after the checkpoint that added it, and never changes. */
final class Attachments {
    private static final String NAME = "\\d+-\\d+";

    private final Path folder;

    Attachments(Path checkpoints) {
        this.folder = checkpoints.resolve("attachments");
    }

    /** Copies a file in. It is on the disk after {@link #sync}. */
    AttachedFile add(InputStream source, long checkpoint, int index) throws IOException {
        Disk.createFolder(folder);
        String name = checkpoint + "-" + index;
        try (Disk.Sink sink = new Disk.Sink(folder.resolve(name))) {
            source.transferTo(sink.out);
            sink.sync();
            return new AttachedFile(name, sink.position(), sink.checksum());
        }
    }

    void sync() throws IOException {
        if (Files.exists(folder)) {
            Disk.sync(folder);
        }
    }

    void verify(AttachedFile attachment) throws IOException {
        Path file = pathOf(attachment);
        if (!Files.exists(file)) {
            throw new DamageException("its attachment " + file + " is missing");
        }
        try (InputStream in = Files.newInputStream(file)) {
            if (Files.size(file) != attachment.size()
                    || Disk.checksum(in, attachment.size()) != attachment.checksum()) {
                throw new DamageException("its attachment " + file + " is cut short or altered");
            }
        }
    }

    void copyOut(AttachedFile attachment, Path target) throws IOException {
        Files.copy(pathOf(attachment), target);
    }

    private Path pathOf(AttachedFile attachment) throws DamageException {
        if (!attachment.name().matches(NAME)) {
            throw new DamageException("it names a file that is no attachment");
        }
        return folder.resolve(attachment.name());
    }

    void keepOnly(Set<AttachedFile> needed) throws IOException {
        Set<String> names = new HashSet<>();
        needed.forEach(attachment -> names.add(attachment.name()));
        for (String name : Disk.names(folder)) {
            if (name.matches(NAME) && !names.contains(name)) {
                Files.delete(folder.resolve(name));
            }
        }
    }
}
