package io.mullion.table.output;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an unfinished file from looking finished. It is written under another name and renamed when it is whole. A file
 * that must be readable while it grows is written under its final name, and is renamed to the partial name if the run
 * fails.
 */
public final class Draft {
    private final Path target;
    private final Path partial;
    private final boolean growsInPlace;
    private boolean begun;
    private @Nullable Object identity;

    public Draft(String file, boolean growsInPlace) {
        this.target = resolve(file);
        this.partial = partialOf(file);
        this.growsInPlace = growsInPlace;
    }

    /** A link stays, and the file behind it is replaced. */
    private static Path resolve(String file) {
        try {
            return Files.isSymbolicLink(Path.of(file)) ? Path.of(file).toRealPath() : Path.of(file);
        } catch (IOException dangling) {
            return Path.of(file);
        }
    }

    public static Path partialOf(String file) {
        return Path.of(resolve(file) + ".partial");
    }

    /** Where it is written. */
    Path path() {
        return growsInPlace ? target : partial;
    }

    /** Creates the file, empty. */
    void begin() throws IOException {
        Files.deleteIfExists(partial);
        Files.write(path(), new byte[0]);
        begun = true;
        identity = identityAt(path());
        var before = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (!growsInPlace && before != null && Files.exists(target)) {
            Files.setPosixFilePermissions(partial, before.readAttributes().permissions());
        }
    }

    private static @Nullable Object identityAt(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    /** To be called when the file is closed, and synced if it is whole. */
    void end(boolean whole) {
        boolean due = begun && whole != growsInPlace;
        begun = false;
        if (!due) {
            return;
        }
        try {
            if (whole) {
                Files.move(partial, target, ATOMIC_MOVE);
                FolderSync.syncNameOf(target);
            } else if (Files.exists(target) && Objects.equals(identity, identityAt(target))) {
                // Otherwise the name is free, or belongs to another program's file.
                Files.move(target, partial, ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw new DataException("Cannot rename " + (whole ? partial : target) + ": " + Text.reason(e) + ".", e);
        }
    }
}
